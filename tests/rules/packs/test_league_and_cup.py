"""A round robin that ends with a grudge match, and a cup. After the set-up, the Arbitrator does nothing."""

import re
from itertools import combinations

import pytest

from tests.bot.chronicle.conftest import Chronicle
from tests.support.club import text_of

TEAMS = ("Anvils", "Badgers", "Comets", "Drakes", "Embers", "Falcons", "Giants", "Herons")
RIVALS = list(zip(TEAMS[::2], TEAMS[1::2], strict=True))
USUAL = ((1, 0), (1, 1))
"""Touchdowns and injuries. The team that comes first in TEAMS wins so, but for the matches below."""
LEAGUE = {
    ("Anvils", "Giants"): ((1, 1), (1, 1)),
    ("Drakes", "Giants"): ((3, 0), (1, 1)),
    ("Anvils", "Badgers"): ((1, 2), (1, 1)),
    ("Comets", "Drakes"): ((1, 1), (4, 0)),
    ("Embers", "Falcons"): ((0, 0), (1, 3)),
    ("Giants", "Herons"): ((0, 1), (1, 1)),
}
COLUMNS = ("gang", "won", "drawn", "lost", "points", "touchdowns_difference", "injuries")
TABLE = [
    ("Badgers", 7, 0, 0, 6 * 3 + 5, 7, 7),
    ("Anvils", 5, 1, 1, 5 * 3 + 1, 4, 7),
    # Drakes are ahead on touchdown difference, though Comets caused more injuries.
    ("Drakes", 4, 1, 2, 4 * 3 + 2, 4, 6),
    ("Comets", 4, 1, 2, 4 * 3 + 2, 2, 10),
    # These two are level on that too, so injuries part them.
    ("Falcons", 2, 1, 4, 2 * 3 + 2, -2, 9),
    ("Embers", 2, 1, 4, 2 * 3 + 2, -2, 7),
    ("Herons", 1, 0, 6, 5, -5, 7),
    ("Giants", 0, 1, 6, 1, -8, 7),
]
LEVEL = ((2, 2), (0, 0))
UPSET = ((0, 1), (0, 0))
CUP = [
    {
        ("Badgers", "Giants"): USUAL,
        ("Comets", "Falcons"): UPSET,
        ("Anvils", "Herons"): USUAL,
        ("Drakes", "Embers"): LEVEL,
    },
    {("Badgers", "Falcons"): UPSET, ("Anvils", "Drakes"): USUAL},
    {("Anvils", "Falcons"): UPSET},
]


async def games_of(pack, week):
    rows = await pack.club.sheet(sheet="fixtures")
    return [tuple(sorted((row["gang"], row["opponent"]))) for row in rows if row["week"] == week]


async def play(pack, announcement, game, score):
    """The first team's player reports it, from the week's announcement."""
    player = pack[game[0]]
    mine = await player.press(announcement, "My fixture")
    assert game[1] in re.search("Your fixture: .*", mine.text)[0]
    ours, theirs = score[0]
    label = "Draw" if ours == theirs else "I won" if ours > theirs else "I lost"
    touchdowns, injuries = (f"{first}-{second}" for first, second in score)
    return await player.fills(mine, label, score_1=touchdowns, score_2=injuries)


@pytest.mark.discord
async def test_it_runs_to_a_champion(pack):
    await pack.create_example("league-and-cup", TEAMS)
    for team, rival in RIVALS:
        await pack.arbitrator.does("fixtures set", gang=team, opponent=rival, week=7, scenario="Grudge Match")
    announcement = await pack.start()

    met = []
    for week in range(1, 8):
        games = await games_of(pack, week)
        assert sorted(team for game in games for team in game) == list(TEAMS)
        for game in games:
            await play(pack, announcement, game, LEAGUE.get(game, USUAL))
        met += games
        announcement = await pack.next_week()
    assert sorted(met[-4:]) == RIVALS
    assert sorted(met) == list(combinations(TEAMS, 2))
    assert [tuple(row[column] for column in COLUMNS) for row in await pack.club.sheet()] == TABLE
    table = Chronicle(await pack.club.export("html")).part('id="standings"', "</table>")
    assert "Touchdowns 7–3 Injuries 6–10 Ahead on Touchdowns difference" in table

    for week, ties in enumerate(CUP, 8):
        assert sorted(await games_of(pack, week)) == sorted(ties)
        for game, score in ties.items():
            card = await play(pack, announcement, game, score)
            if score == LEVEL:
                await pack["Embers"].press(card, "Decider: Drakes")
        announcement = await pack.next_week()
    assert "League And Cup is over" in text_of(announcement)
    assert "Falcons is the champion" in text_of(announcement)
    assert list(await pack.club.table())[:2] == ["Falcons", "Anvils"]

    chronicle = Chronicle(await pack.club.export("html"))
    assert "Champion Falcons" in chronicle.part('class="cover"', "</header>")
    knockout = chronicle.part('id="knockout"', "</section>")
    assert "Drakes beat Embers on a decider" in knockout and "Final Falcons beat Anvils" in knockout
    assert "Final Falcons Touchdowns: 1" in chronicle.week(10)
    assert "Never played" not in chronicle


async def test_a_shorter_calendar_keeps_the_pairing(pack):
    await pack.create_example("league-and-cup", TEAMS[:6])
    await pack.arbitrator.does("house-rule calendar", phases="League 5, Cup 3")
    await pack.start()
    assert len(await games_of(pack, 1)) == 3
    for _ in range(5):
        announcement = await pack.next_week()
    assert "The knockout's seeds" in text_of(announcement)
