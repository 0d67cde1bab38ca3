"""A club's rule in plain English."""
