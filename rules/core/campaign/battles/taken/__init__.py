"""What is kept of a step that a gang has taken, so that it can be changed: its answers, parts and dice."""
