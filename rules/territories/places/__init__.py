"""What any map is made of, whoever has drawn it."""
