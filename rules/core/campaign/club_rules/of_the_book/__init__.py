"""Rules that a book, a variant or another sort of house rule says in the vocabulary of a club's.

Each is run by a hook among the book's own, so before the club's rules, which see what it did.
"""
