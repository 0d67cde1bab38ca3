"""A club's caps on rating, on Territories and on what is earned."""
