"""A name that is not known gets a near miss as a suggestion, or nothing."""

import pytest

from rules.core.base.names import unknown

NAMES = ("Willpower or Intelligence", "Overwhelming Power", "Memorable Death", "Rare", "House Favours", "Ada")


@pytest.mark.parametrize("typed", ["alliance", "overwatch", "morale", "charge"])
def test_nothing_far_fetched_is_suggested(typed):
    assert "Did you mean" not in str(unknown(typed, NAMES, "rule"))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("favors", "House Favours"),
        ("inteligence", "Willpower or Intelligence"),
        ("memorabel deth", "Memorable Death"),
        ("whelm", "Overwhelming Power"),
        ("rare items", "Rare"),
        ("Ade", "Ada"),
    ],
)
def test_a_near_miss_is_suggested(typed, meant):
    assert f"Did you mean {meant}?" in str(unknown(typed, NAMES, "rule"))


async def test_rule_suggests_only_a_near_miss(server):
    assert "Did you mean" not in await server.stranger.refused("rule", "There is no rule", name="overwatch")
    await server.stranger.refused("rule", "Did you mean House Favours?", name="favors")
