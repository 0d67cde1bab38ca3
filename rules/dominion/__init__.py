"""The Necromunda Dominion campaign."""
