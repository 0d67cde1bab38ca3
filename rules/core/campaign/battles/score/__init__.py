"""A battle's score: its numbers for the club's own figures, as they are typed, asked and shown."""
