"""What can be looked up: every book outside a campaign, and within one only the rules that it plays by now."""
