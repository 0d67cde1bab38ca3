"""Whole campaigns, as rules files that a club can start from."""
