"""Bringing a rules file into a campaign that exists already."""
