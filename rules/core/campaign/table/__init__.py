"""The table: who competes, what their results are worth, who stands where, and the Triumphs."""
