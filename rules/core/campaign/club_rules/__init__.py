"""A club's own rules that run by themselves: when, who, if and do."""
