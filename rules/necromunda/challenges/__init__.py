"""Challenges, from being issued to being fought. A rescue is one with captives at stake."""
