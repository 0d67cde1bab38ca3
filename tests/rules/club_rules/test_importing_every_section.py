"""Every section of a rules file can be added to a running campaign, changed, kept, removed and undone."""

import tomllib

import pytest
import tomli_w

from rules.catalogue import CATALOGUE
from rules.core.campaign.house.rules_file import SECTIONS
from tests.support.soak import SOAKING

REMOVE = "Remove what the file lacks"
ROWS = [{"roll": "1-3", "name": "Calm"}, {"roll": "4-6", "name": "Storm", "text": "It pours."}]
FINE = {"name": "Fine", "when": "result", "do": [{"lose": "1 scrip"}]}
WAGE = {"name": "Wage", "when": "week opens", "do": [{"gain": "2 scrip"}]}
PHASES = [
    {"name": "Early days", "weeks": 4, "text": "Scout."},
    {"name": "Late days", "weeks": 2, "text": "Fight."},
]
SAMPLES = {
    "words": (
        {"territory": "holding", "territories": "holdings"},
        {"territory": "plot", "territories": "plots"},
    ),
    "phases": (PHASES, [PHASES[0], {"name": "Last days", "weeks": 3, "text": "End it."}]),
    "clock": ({"days": 14}, {"manual": True}),
    "resources": (
        [{"name": "Scrip", "start": 5, "negative": True}],
        [{"name": "Luck"}, {"name": "Scrip", "text": "Money."}],
    ),
    "amounts": ({"Downtime credits": "100"}, {"Downtime credits": "50"}),
    "figures": ([{"name": "Flags", "text": "Taken."}], [{"name": "Kills"}, {"name": "Flags"}]),
    "points": (
        {"win": 3, "draw": 1, "loss": 0, "bye": 2, "order": ["points", "wins"]},
        {"win": 2, "draw": 1, "loss": 0, "order": ["points"]},
    ),
    "tables": (
        [{"name": "Skies", "dice": "D6", "rows": ROWS}, {"name": "Tides", "dice": "D6", "rows": ROWS}],
        [
            {"name": "Skies", "dice": "D3", "rows": [{"roll": "1-3", "name": "Fog"}]},
            {"name": "Tides", "dice": "D6", "rows": ROWS},
        ],
    ),
    "event": ("Skies", "Tides"),
    "scenarios": (
        [{"name": "Heist", "win": "2 scrip", "text": "Run."}],
        [{"name": "Heist", "loss": "1 scrip"}],
    ),
    "notes": ([{"name": "Paint", "text": "Three colours."}], [{"name": "Snacks", "text": "Bring some."}]),
    "drop_triumphs": (None, None),
    "sides": ([{"name": "East", "table": "Skies"}, {"name": "West"}], [{"name": "West"}, {"name": "East"}]),
    "triumphs": ([{"name": "Miser", "most": "scrip"}], [{"name": "Miser", "place": 2}]),
    "limits": ({"scoring_games": 2, "same_opponent": 1}, {"scoring_games": 1}),
    "territories": (
        [{"name": "Mill", "income": "none", "text": "Old."}],
        [{"name": "Mill", "income": "none", "at": [0.5, 0.25]}],
    ),
    "stake_must_touch": (True, None),
    "caps": ({"rating": {"start": 1200, "per_game": 50}, "week": "9 Scrip"}, {"rating": {"start": 900}}),
    "budget": (1000, 1200),
    "shopping": ([{"what": "kit", "when": "never"}], [{"what": "fighters", "when": "never"}]),
    "advancements": (
        [{"name": "Grit", "xp": 6, "value": 10, "text": "Tough."}],
        [{"name": "Grit", "xp": 5, "value": 5}],
    ),
    "pool": ({"add": ["Mill"], "dealt": 1}, {"dealt": 2}),
    "boons": ({"Mill": [{"table": "Grind"}]}, {"Mill": [{"hired_guns": ["Hive Scum"]}]}),
    "story": (
        {"drop": [1], "rules": [{"name": "Oath", "who": "Orks", "text": "Charge.", "from_mission": 2}]},
        {"drop": [2], "rules": [{"name": "Oath", "who": "Orks", "text": "Hold."}]},
    ),
    "pairing": ("fresh", "random"),
    "unplayed": ("lapse", None),
    "deeds": (
        [{"name": "Painted", "gain": "1 scrip", "limit": "week"}],
        [{"name": "Painted", "gain": "2 scrip"}],
    ),
    "rules": ([FINE | {"who": "loser", "times": 2}, WAGE], [WAGE, FINE]),
}
"""For each section, a value and an edit of it, as an export writes them. None leaves the section out."""
OTHERWISE = {
    "uprising": {"words": (None, None), "stake_must_touch": (None, None)},
    "outlander": {"words": (None, None), "territories": (None, None), "stake_must_touch": (None, None)},
    "dominion": {"drop_triumphs": (["Dominator"], ["Creditor"])},
    "dominion-2026": {
        "pool": ({"add": ["Mill"]}, {"remove": ["Mill"]}),
        "advancements": (
            [{"name": "Grit", "roll": 7, "value": 5, "text": "Tough."}],
            [{"name": "Grit", "roll": 8, "value": 5}],
        ),
    },
    "entara": {
        "scenarios": ([{"name": "Heist", "text": "Run."}], [{"name": "Heist"}]),
        "words": (None, None),
        "amounts": (None, None),
    },
    "custom": {"amounts": (None, None)},
}


def edited_in(system):
    """Outside a soak, Dominion edits every section, and another system those that differ, and a few others in turn."""
    sections = CATALOGUE.by_default(system)[SECTIONS]
    if SOAKING or system == "dominion":
        return [section.file_key for section in sections]
    shared = CATALOGUE.by_default("dominion")[SECTIONS]
    others = [other for other in CATALOGUE.systems if other != "dominion"]
    in_turn = shared[others.index(system) :: len(others)]
    return [
        section.file_key
        for section in sections
        if section not in shared or section in in_turn or section.file_key in OTHERWISE.get(system, {})
    ]


async def exported(club):
    return tomllib.loads((await club.export("rules")).decode())


async def bring(club, rules, *, removing=False):
    file = "rules.toml", tomli_w.dumps(rules).encode()
    asked = await club.arbitrator("campaign import", file=file)
    if removing and REMOVE in asked.buttons:
        asked = await club.arbitrator.press(asked, REMOVE)
    return await club.arbitrator.press(asked, "Confirm") if "Confirm" in asked.buttons else asked


@pytest.mark.parametrize("system", CATALOGUE.systems)
async def test_every_section_of_every_system(server, system):
    samples = SAMPLES | OTHERWISE.get(system, {})
    keys = [section.file_key for section in CATALOGUE.by_default(system)[SECTIONS]]
    assert set(keys) <= samples.keys(), "Give each new section a value and an edit in SAMPLES."
    blank = {"format": 1, "system": system}
    first = blank | {key: samples[key][0] for key in keys if samples[key][0]}
    await server.arbitrator.does("campaign create", name="League", system=system)
    done = await bring(server, first, removing=True)
    assert await exported(server) == first, done
    done = await bring(server, blank, removing=True)
    assert await exported(server) == blank, done
    await server.arbitrator.confirms("arbitrator undo", reason="a slip")
    gang = "army" if system == "entara" else "gang"
    for player, name in ((server.order, "Ann"), (server.chaos, "Bob")):
        await player.does(f"{gang} join", name=name)
    await server.arbitrator.does("campaign start", manual=True)
    first["clock"] = {"manual": True}
    assert (own := await exported(server)) == first
    assert "Nothing changes" in (same := await bring(server, own)) and REMOVE not in same.buttons
    assert "Nothing changes" in await bring(server, blank)
    for key in (key for key in edited_in(system) if key != "clock" and samples[key][0]):
        edited = {name: value for name, value in (first | {key: samples[key][1]}).items() if value}
        done = await bring(server, edited, removing=True)
        assert await exported(server) == edited, (key, done)
        await server.arbitrator.confirms("arbitrator undo", reason="a slip")
        assert await exported(server) == first, key
