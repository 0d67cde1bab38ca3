"""Campaign variants. Each is a function from a ruleset to a changed one, in a file of its own."""
