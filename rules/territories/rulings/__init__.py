"""The rulings on what is staked, and on when Territories pay."""
