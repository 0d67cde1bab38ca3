"""Whatever is reported, corrected, voided and undone, the table is what a plain recount of the games gives."""

from random import Random

import pytest

from tests.rules.core.campaign.table.conftest import TEAMS

RULES = """
[points]
win = 2
draw = 1
forfeit = -1
order = ["points", "head to head", "Goals difference", "Goals"]
[[figures]]
name = "Goals"
[[scenarios]]
name = "Derby"
points = { win = 3 }
"""
FOR_THE_OPPONENT = {"win": "loss", "loss": "win", "draw": "draw", "walkover": "forfeit"}


def sides(games):
    """Each game once for each gang: it, its opponent, its points, and the goals for and against."""
    for gang, opponent, result, goals, scenario in games:
        win = 3 if scenario == "Derby" else 2
        worth = {"win": win, "walkover": win, "draw": 1, "loss": 0, "forfeit": -1}
        yield gang, opponent, worth[result], goals
        yield opponent, gang, worth[FOR_THE_OPPONENT[result]], goals[::-1]


def recount(games, adjusted):
    rows = list(sides(games))
    points = {team: adjusted[team] + sum(row[2] for row in rows if row[0] == team) for team in TEAMS}
    goals = {team: [sum(row[3][at] for row in rows if row[0] == team) for at in (0, 1)] for team in TEAMS}

    def merit(team):
        level = [other for other in TEAMS if points[other] == points[team]]
        rounds = []
        for _ in TEAMS:
            taken = {one: sum(row[2] for row in rows if row[0] == one and row[1] in level) for one in level}
            rounds.append(-taken[team])
            level = [other for other in level if taken[other] == taken[team]]
        return -points[team], rounds, goals[team][1] - goals[team][0], -goals[team][0]

    return [(team, points[team], *goals[team]) for team in sorted(TEAMS, key=merit)]


def a_game(random, gang, opponent):
    goals = (0, 0) if (walkover := random.random() < 0.15) else (random.randrange(3), random.randrange(3))
    result = (
        "walkover"
        if walkover
        else "win"
        if goals[0] > goals[1]
        else "loss"
        if goals[0] < goals[1]
        else "draw"
    )
    scenario = random.choice(["Derby", "Friendly", "Friendly"])
    options = {"result": result, "scenario": scenario} | (
        {} if walkover else {"score": f"{goals[0]}-{goals[1]}"}
    )
    return (gang, opponent, result, goals, scenario), options


@pytest.mark.parametrize("seed", [1, 2, 3, pytest.param(4, marks=pytest.mark.discord)])
async def test_the_table_is_a_plain_recount(league, seed):
    random = Random(seed)
    club = await league(RULES, teams=5)
    boss = club.arbitrator
    history = [({}, dict.fromkeys(TEAMS, 0))]
    number = 0
    may_undo = False
    for _ in range(15 if club.through_discord else 40):
        games, adjusted = map(dict, history[-1])
        move = random.choice(["report"] * 4 + ["correct", "void", "undo", "adjust"]) if games else "report"
        battle = random.choice([*games] or [0])
        if move == "undo" and may_undo:
            await boss.confirms("arbitrator undo", reason="x")
            history.pop()
        elif move == "correct":
            games[battle], options = a_game(random, *games[battle][:2])
            if games == history[-1][0]:
                continue
            await boss.confirms("arbitrator correct", battle=battle, reason="x", **options)
        elif move == "void":
            await boss.confirms("arbitrator void", battle=battle, reason="x")
            del games[battle]
        elif move == "adjust":
            adjusted[team := random.choice(TEAMS)] += (amount := random.choice([-1, 1, 2]))
            await boss.does("gang adjust", gang=team, resource="points", amount=amount, reason="x")
        else:
            number += 1
            games[number], options = a_game(random, *(pair := random.sample(TEAMS, 2)))
            await club.play(*pair, **options)
        if may_undo := not (move == "undo" and may_undo):
            history.append((games, adjusted))
        table = [
            (row["gang"], row["points"], row["goals"], row["goals_against"]) for row in await club.sheet()
        ]
        assert table == recount(history[-1][0].values(), history[-1][1])
