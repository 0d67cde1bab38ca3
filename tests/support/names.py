"""The gangs and armies that the fixtures found."""

SAINTS, DOGS, HARVEST = "Iron Saints", "Ash Dogs", "Red Harvest"
RATS, CROWS = "Sump Rats", "Dust Crows"
GUARD, ELDAR, ROT = "Defence Force", "Host of Elleem", "Rot Legion"
