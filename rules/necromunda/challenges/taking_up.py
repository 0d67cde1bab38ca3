"""Where this used to be."""

from rules.core.campaign.fixtures.taking_up import challenge_for

__all__ = ["challenge_for"]
