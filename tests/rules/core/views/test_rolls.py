"""Free rolls and look-ups, which record nothing."""

import pytest

# Table, face, what holds only before Damnation, what only in it, what in both.
CLAUSES = [
    ("hand-of-chaos", "1", None, "Scavenging roll", "10 credits more"),
    ("hand-of-chaos", "3", None, "two D6", "1-3"),
    ("hand-of-chaos", "4", None, "Meat", "D6×10"),
    ("hand-of-chaos", "6", "-1 Strength", "Starving", None),
    ("bonds-of-order", "1", "extra credits", "Scavenging roll", None),
    ("bonds-of-order", "5", "D6×10", "no Meat", None),
]


async def test_rule_finds_anything_by_a_rough_name(server):
    for typed, shown in {
        "hand of caos": "Hand of Chaos (D6)",
        "chaos hand table": "Hand of Chaos (D6)",
        "hidden cache": "Scavenging, on 8-9",
        "starv": "Starvation",
        "thermal vents": "An Uprising Territory",
        "scrap mine": "Structure",
        "bestial": "A mutation",
        "tied triumphs": "A ruling",
        "ascendancy": "a tie leaves it",
        "warmonger": "For the most battles fought",
        "ruin": "picks one of its Territories",
        "medical escourt": "Medical Escort",
    }.items():
        assert shown in await server.stranger.does("rule", name=typed), typed
    await server.stranger.refused("rule", "Did you mean", name="scrap")
    await server.stranger.refused("rule", "comes up in", name="warlords")
    await server.stranger.refused("rule", "There is no rule", name="zzzz")
    await server.arbitrator.does("campaign create", name="Entara", system="entara")
    assert "Teldrim" in await server.stranger.does("rule", name="knowledge of elleem")


async def test_a_campaign_shows_the_clauses_in_force(club):
    for damnation in (False, True):
        stored = club.stored()
        for table, face, before, during, both in CLAUSES:
            reply = await club.order.does(f"roll {table}", faces=face)
            assert (during in reply) == damnation and "/battle start" in reply
            assert before is None or (before in reply) != damnation
            assert both is None or both in reply
        assert club.stored() == stored
        if not damnation:
            await club.advance(4)


@pytest.mark.parametrize(
    ("expression", "faces", "title"),
    [
        ("2d6", "3 4", "2D6 → 7"),
        ("D3+1", "3", "D3+1 → 4"),
        ("2D6×10", "6,5", "2D6×10 → 110"),
        ("d66", "45", "D66 → 45"),
        ("3D3kh1", "1 3 2", "3D3kh1 → 3"),
        ("6d6 4+", "1 2 3 4 5 6", "6D6 on 4+ → 3 successes"),
        ("2d6 7+", "3 3", "2D6 on 7+ → 6, a failure"),
    ],
)
async def test_dice(server, expression, faces, title):
    reply = await server.stranger.does("roll dice", expression=f"{expression} for *glory*", faces=faces)
    assert reply.message.embeds[0].title == title and "for *glory*" in reply


async def test_bad_dice_name_their_cause(server):
    for expression, faces, cause in [
        ("1001d6", None, "limit is 1,000"),
        ("600d6+600d6", None, "limit is 1,000"),
        ("99999999999999999999d6", None, "limit is 1,000"),
        ("d1001", None, "1,000 sides"),
        ("d6x9999999", None, "1,000,000"),
        ("d6 " + "a" * 400, None, "300 characters"),
        ("(" * 100 + "d6", None, "brackets"),
        ("0d6", None, "at least one"),
        ("2d6kh3", None, "cannot keep"),
        ("d6xd6", None, "not by other dice"),
        ("banana", None, "banana"),
        ("2d6+", None, "“+”"),
        ("2d6 3d6", None, "“3d6”"),
        ("2d6/2", None, "“/2”"),
        ("2d6.5", None, "“.5”"),
        ("12", None, "There are no dice"),
        ("d6", "7", "D6 cannot show 7"),
        ("d6", "0", "D6 cannot show 0"),
        ("d6", "-3", "not the face"),
        ("d3", "5", "halve"),
        ("2d6", "34", "by itself"),
        ("d66", "17", "D66 cannot show 17"),
        ("d66", "60", "D66 cannot show 60"),
        ("d6", "3 4", "“4” is left over"),
    ]:
        typed = {"faces": faces} if faces else {}
        await server.stranger.refused("roll dice", cause, expression=expression, **typed)
    await server.stranger.refused("roll scavenging", "D6 cannot show 7", faces="3 4 7")
