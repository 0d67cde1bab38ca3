"""Making battles of the results that a file lists, each once."""
