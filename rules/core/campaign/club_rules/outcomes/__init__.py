"""What a club's rule can do: a class for each verb of its `do`."""
