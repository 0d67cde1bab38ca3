"""Where this used to be."""

from rules.core.campaign.fixtures.records import Challenge

__all__ = ["Challenge"]
