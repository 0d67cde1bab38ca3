"""Where this used to be."""

from rules.necromunda.challenges.order import announce_order

__all__ = ["announce_order"]
