"""Captives: their escapes, who holds them, and what their captors may do with them."""
