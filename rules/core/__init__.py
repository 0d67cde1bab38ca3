"""What every campaign system shares. It asks the ruleset and never tests a system's name."""
