"""The games. Pure: no Discord, database, clock or global randomness."""
