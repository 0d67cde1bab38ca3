"""Players putting their own slips right, and the leave that some changes need."""
