"""The sorts of house rule that every system has. Any other sort is beside the rules that it changes."""
