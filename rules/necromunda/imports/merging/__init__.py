"""Applying a file to a gang: who is who, what the file has changed, and what its builder owns."""
