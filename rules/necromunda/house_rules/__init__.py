"""What a club's switches add to the rules: fixed ransoms, times to shop, and what `/rule` says of them."""
