"""A scenario's rewards: asked about, paid, and then edited or rolled again."""
