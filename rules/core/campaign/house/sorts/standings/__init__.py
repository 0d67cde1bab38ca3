"""The house rules that shape the standings: points, their order, and a club's own figures."""
