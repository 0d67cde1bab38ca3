"""One cog per noun that a player types. A command parses, calls one action and replies."""
