"""The campaign's news: the posts that an Arbitrator writes, and players' reports of their battles."""
