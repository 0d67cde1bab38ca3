"""Club nights: who is coming, and whom each plays."""
