"""Numbered SQL files. Each carries its own BEGIN, user_version and COMMIT."""
