"""What Necromunda adds to challenges: their order, and rescues, which have captives at stake."""
