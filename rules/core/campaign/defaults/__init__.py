"""What is chosen for a gang that leaves a choice open."""
