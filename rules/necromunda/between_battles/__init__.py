"""What a gang sees to between battles, by the 2023 rules: rare trade, repairs, Hangers-on and its status."""
