"""What each Territory and Racket gives its holder, by the book or by a rules file."""
