"""What a gang may choose to do before a battle, by the 2023 rules: hire guns, or turn to its House."""
