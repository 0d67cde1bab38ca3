"""The real process, against a Discord on loopback. `make soak` runs the full counts."""
