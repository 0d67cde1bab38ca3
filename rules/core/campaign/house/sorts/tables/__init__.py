"""A club's roll tables, and the weekly event that is rolled on one."""
