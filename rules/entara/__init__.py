"""The Warhammer 40,000 narrative campaign Conquest of Entara."""
