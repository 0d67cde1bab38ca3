"""Deeds: what only a person can know, such as a painted model. A player claims one, and an Arbitrator approves."""
