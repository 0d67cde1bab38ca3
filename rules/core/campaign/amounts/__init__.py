"""Amounts that are rolled and paid, and the named numbers of the books."""
