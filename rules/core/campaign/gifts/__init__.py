"""What players give each other."""
