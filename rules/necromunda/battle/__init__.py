"""The steps of a Necromunda battle, before and after the game on the table."""
