"""What a club adds to a campaign: nights, fixtures, points, deeds, its own rules, news and a map."""

import tomli_w

from tests.benchmarks.plays.dominion import found, report_staked
from tests.benchmarks.plays.uprising import BATTLES, GANGS
from tests.benchmarks.table import ARBITRATOR
from tests.support.loopback import buttons

TRIES = 5
MOST_PLACES = 100
STORY = "We came through the vents, and then the lamps failed.\n\n" * 50


def rules_file(scale, purse=10):
    """The map is a grid, six places wide."""
    places = [f"Place {n}" for n in range(min(3 * GANGS * scale, MOST_PLACES))]
    territories = [
        {"name": name, "income": "D6x10", "links": places[n + 1 : n + 2 - n % 6 // 5] + places[n + 6 : n + 7]}
        for n, name in enumerate(places)
    ]
    rules = {
        "points": {"win": 3, "draw": 1, "order": ["points", "head to head", "Goals difference"]},
        "figures": [{"name": "Goals"}],
        "deeds": [{"name": "Painted", "gain": "10 credits"}],
        "rules": [{"name": "Purse", "when": "result", "who": "winner", "do": [{"gain": f"{purse} credits"}]}],
        "territories": territories,
    }
    return tomli_w.dumps(rules).encode()


async def hold_a_night(table, players):
    night = await table.slash(ARBITRATOR, "fixtures night", when="tomorrow 7pm", timezone="UTC")
    await table.press(players[0], night, "Can't come")
    for user in players:
        await table.press(user, night, "I'm in")
    for _ in range(TRIES):
        await table.slash(players[0], "fixtures night", "`/fixtures night`, shown again")
        await table.press(ARBITRATOR, night, "Manage")
        preview = await table.press(ARBITRATOR, night, "Pair us", asks=True)
    await table.press(ARBITRATOR, preview, "Confirm", "a night's pairs, confirmed")
    await table.posted()
    for user in players[:TRIES]:
        paired = await table.slash(user, "fixtures night", "`/fixtures night`, paired")
        await table.press(user, paired, "My game")


async def play_fixtures(table, players):
    slash = table.slash
    press = table.press
    for user in players[:TRIES]:
        await slash(ARBITRATOR, "fixtures set", gang=f"Gang {user}", opponent=f"Gang {user + TRIES}")
        shown = await slash(user, "fixtures show")
        mine = await press(user, shown, "My fixture")
        await press(user, mine, "Set a date")
        await press(user, mine, "Not played", asks=True)
        form = await press(user, mine, "I won")
        asked = await table.fill(user, form, "a fixture's score", asks=True, score_1="3-1")
        await press(user, asked, next(iter(buttons(asked))), "a fixture's result, staked")


async def write_rules(table, scale):
    for number in range(TRIES):
        form = await table.slash(ARBITRATOR, "house-rule rule")
        answers = {"when": ["After each battle"], "name": f"Bonus {number}"}
        who = await table.fill(ARBITRATOR, form, "the rule writer: when", asks=True, **answers)
        what = await table.press(ARBITRATOR, who, "The winner", "the rule writer: who", asks=True)
        form = await table.press(ARBITRATOR, what, "Gain", "the rule writer: what")
        preview = await table.fill(ARBITRATOR, form, "the rule writer: its preview", asks=True, gain="5")
        await table.press(ARBITRATOR, preview, "Confirm", "the rule writer: Confirm")
        amounts = await table.slash(ARBITRATOR, "house-rule amount")
        await table.press(ARBITRATOR, amounts, "Injuries", "a page of amounts")
        await table.confirm(ARBITRATOR, "campaign import", file=rules_file(scale, purse=11 + number))
    await table.suggest(ARBITRATOR, "house-rule amount", "name", "visit doc")


async def play_club(table, scale):
    """A club's Dominion, with points, deeds and a map: 12 gangs of 15 and 100 battles, then 120 and 1,000."""
    slash = table.slash
    press = table.press
    players = range(10, 10 + GANGS * scale)
    await found(table, len(players), rules=rules_file(scale))
    table.timing = False
    for number in range(BATTLES * scale):
        await report_staked(table, number, scale, score=f"{2 + number % 3}-{number % 2}")
    table.timing = True
    await play_fixtures(table, players)
    await hold_a_night(table, players)
    for user in players[:TRIES]:
        game = {"opponent": f"Gang {user + 1}", "rematch": True}
        await slash(user, "battle report", "a forfeit", result="forfeit", **game)
        won = {"result": "win", "score": "3-1", "stake": "Nothing"}
        card = await slash(user, "battle report", "a result with a score", **won, **game)
        await table.fill(user, await press(user, card, "Write a report"), "a battle report, sent", text=STORY)
        await slash(user, "campaign standings", "`/campaign standings`, by points")
        await slash(user, "gang pay", to=f"Gang {user + 1}", amount=1)
        await slash(user, "gang deed", name="Painted")
        chores = await slash(ARBITRATOR, "todo", "`/todo`, an Arbitrator's")
        claims = await press(ARBITRATOR, chores, "Deeds to approve")
        await press(ARBITRATOR, claims, "Approve")
        await slash(ARBITRATOR, "arbitrator announce", headline="Spire news", text=STORY)
        await slash(ARBITRATOR, "arbitrator posts")
        await slash(user, "territory map")
        await slash(user, "campaign status", "`/campaign status`, with the map")
    await write_rules(table, scale)
    for _ in range(3):
        await table.confirm(ARBITRATOR, "arbitrator advance")
        await table.confirm(ARBITRATOR, "fixtures pair")
