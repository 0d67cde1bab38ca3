"""Rosters and gangs from the places where players already keep them."""
