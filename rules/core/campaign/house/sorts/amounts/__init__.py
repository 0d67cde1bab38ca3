"""A club's own values for the named amounts of its books."""
