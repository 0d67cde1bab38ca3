"""A map: which Territories touch, who holds them, and what follows from that."""
