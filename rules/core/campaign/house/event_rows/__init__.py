"""What the rows of an event's table pay."""
