"""Photos: of a battle, a gang, a deed or a post."""
