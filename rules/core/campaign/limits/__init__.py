"""A club's limits: which games score, who may meet again, and how many games are expected."""
