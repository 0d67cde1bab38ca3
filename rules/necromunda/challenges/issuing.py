"""Where this used to be."""

from rules.core.campaign.fixtures.records import pending_challenges

__all__ = ["pending_challenges"]
