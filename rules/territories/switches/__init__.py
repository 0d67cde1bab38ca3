"""What the rulings on stakes and income do."""
