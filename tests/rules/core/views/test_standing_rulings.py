import re

import pytest

from tests.support.reference import PACKAGED_RULINGS, RULINGS


def test_the_bot_has_the_manuals_rulings():
    assert PACKAGED_RULINGS.read_bytes() == RULINGS.read_bytes(), "use `make reference`"


def words(text):
    return re.findall(r"[^\W_]+", re.sub(r"\]\([^)]*\)", "", text))


async def test_every_ruling_and_setting_is_found(server):
    page = RULINGS.read_text(encoding="utf-8")
    for ruling in page.split("\n- ")[1:]:
        whole = words(ruling.partition("\n\n")[0])
        found = await server.stranger.does("rule", name=" ".join(whole[:7]))
        assert " ".join(whole) in " ".join(words(await _all_parts(server, found)))
    for setting in re.findall(r"^\| `([a-z-]+)`", page, re.M):
        assert "A ruling:" in await _all_parts(server, await server.stranger.does("rule", name=setting)), (
            setting
        )


async def _all_parts(server, reply):
    text = reply.text
    while "More" in reply.buttons:
        reply = await server.stranger.press(reply, "More")
        text += reply.text
    return text


@pytest.mark.parametrize(
    ("name", "fact"),
    [
        ("underdog", "each full 100 credits"),
        ("house patronage", "gap of 400"),
        ("house favours", "Old Pro"),
        ("hired guns", "up to 5 Hive Scum"),
        ("bounty hunter", "Dead, Not Alive"),
        ("post-battle actions", "each Leader and Champion has one"),
        ("trading post", "need no action"),
        ("rare trade", "+2 if the Leader trades"),
        ("hangers-on", "each full 5 Reputation"),
        ("brutes", "each full 5 Reputation"),
        ("outlaws", "their full value"),
        ("vehicles", "D3×10 credits for each enemy wreck"),
        ("lasting damage", "Write-off"),
        ("repairs", "a tenth"),
        ("territory boons", "while the Territory is held"),
        ("scenarios", "the winner's Leader"),
        ("pre-battle sequence", "8. Deploy"),
        ("post battle sequence", "7. Report"),
        ("Founding a Gang", "1,000 credits"),
        ("Gang Rating and Wealth", "starts at 1"),
        ("Crew Selection", "Hybrid"),
        ("Home Turf Advantage", "+1 to Rally"),
        ("Bionics", "Leg 25, Rare (12)"),
        ("rulings necromunda", "Side battles are not counted"),
    ],
)
async def test_each_part_of_the_sequences_is_found(server, name, fact):
    assert fact in await server.stranger.does("rule", name=name)


@pytest.mark.parametrize(
    ("system", "name", "own", "others"),
    [
        ("uprising", "Downtime", "In the Uprising", ("In Outlander", "In Dominion")),
        ("outlander", "Workshop", "An Outlander Building", ("A Dominion Territory",)),
        ("dominion", "Settlement", "A Dominion Territory", ("An Uprising Territory",)),
        ("dominion", "Warmonger", "A Triumph in Necromunda: Dominion", ("2026",)),
    ],
)
async def test_a_name_that_systems_share_means_the_campaigns_own_rule(server, system, name, own, others):
    await server.arbitrator.does("campaign create", name="Hive Fall", system=system)
    text = await _all_parts(server, await server.stranger.does("rule", name=name))
    assert own in text and not [other for other in others if other in text]
