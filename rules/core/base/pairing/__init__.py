"""Who plays whom: pure functions from gangs and their games to pairs."""
