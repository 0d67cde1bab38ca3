"""Files that leave or enter the bot."""
