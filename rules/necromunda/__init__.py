"""What the Necromunda campaigns share."""
