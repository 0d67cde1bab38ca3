"""The hall of fame, and a card's line about a run of wins or a rivalry."""
