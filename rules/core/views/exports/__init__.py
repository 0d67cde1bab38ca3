"""A campaign as files: its spreadsheets, and the whole of it leaving or arriving."""
