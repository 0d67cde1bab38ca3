"""What players can do with a result once it is reported."""
