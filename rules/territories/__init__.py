"""Territories, in any system: who holds which, the pool, and stakes."""
