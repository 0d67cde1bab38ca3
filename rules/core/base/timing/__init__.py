"""Times of day, time zones, and the schedule by which weeks close."""
