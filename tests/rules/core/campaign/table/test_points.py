"""A club's points, the order of its table, Triumphs by place, and gangs that stand outside."""

import tomllib

import pytest

from tests.rules.core.campaign.table.conftest import LEAGUE
from tests.rules.core.campaign.test_rules_files import again_from_its_export
from tests.support.club import text_of

HEAD_TO_HEAD = (
    '[points]\nwin = 3\ndraw = 1\norder = ["points", "head to head", "Goals"]\n[[figures]]\nname = "Goals"'
)
PLACES = """
[[triumphs]]
name = "Runner-up"
place = 2
[[triumphs]]
name = "Wooden Spoon"
place = -1
[[triumphs]]
name = "Top Scorer"
most = "goals"
[[triumphs]]
name = "The Wall"
fewest = "Goals against"
"""


async def standings(club):
    return await club.stranger.does("campaign standings")


@pytest.mark.discord
async def test_points_set_by_command_count_for_earlier_games_and_can_be_changed(league):
    club = await league("")
    await club.play("Ants", "Bats")
    for opponent in ("Ants", "Bats", "Dogs", "Dogs"):
        await club.play("Cats", opponent, "draw")
    assert (await club.sheet())[0]["gang"] == "Ants"
    await club.ants.refused("house-rule points", "Only an Arbitrator", win=9)
    preview = await club.arbitrator("house-rule points", win=2, draw=1)
    assert "1. Cats · 4 pts" in preview
    await club.arbitrator.press(preview, "Confirm")
    assert await club.column("points") == [("Cats", 4), ("Ants", 3), ("Dogs", 2), ("Bats", 1)]
    await club.arbitrator.confirms("house-rule points", win=5, loss=-1)
    await club.restart()
    assert await club.column("points") == [("Ants", 6), ("Cats", 4), ("Dogs", 2), ("Bats", 0)]
    await club.arbitrator.does("house-rule remove", name="points")
    assert "points" not in (await club.sheet())[0]


async def test_only_an_arbitrator_adds_to_points_and_a_void_leaves_that(league):
    club = await league()
    await club.play("Ants", "Bats")
    await club.ants.refused("gang adjust", "only an Arbitrator", resource="points", amount=1, reason="x")
    await club.arbitrator.does("gang adjust", gang="Ants", resource="point", to=2, reason="late")
    assert await club.books("Ants", "points") == 2
    await club.arbitrator.confirms("arbitrator void", battle=1, reason="x")
    assert (await club.column("points"))[-1] == ("Ants", -1)


async def test_a_house_resource_called_points_becomes_the_clubs_points(league):
    club = await league('[[resources]]\nname = "Points"')
    await club.ants.gets(Points=2)
    await club.play("Ants", "Bats")
    await club.arbitrator.confirms("house-rule points")
    assert await club.books("Ants", "points") == 5
    await club.arbitrator.does("house-rule remove", name="Points")
    assert await club.books("Ants", "points") == 2


async def test_a_scenario_has_its_own_points_even_for_a_game_that_came_before_them(league):
    club = await league(LEAGUE + '[[scenarios]]\nname = "Derby"\npoints = { win = 5, draw = 2 }')
    await club.play("Ants", "Bats", scenario="derby")
    await club.play("Cats", "Dogs", "draw", scenario="Derby")
    await club.play("Bats", "Dogs", scenario="cup final")
    await club.arbitrator.confirms("house-rule points", scenario="Cup Final", loss=1)
    assert dict(await club.column("points")) == {"Ants": 5, "Bats": 3, "Cats": 2, "Dogs": 3}
    await club.arbitrator.refused("house-rule remove", "Derby needs it", name="Points")


async def test_one_of_the_books_scenarios_can_be_given_points(league):
    rules = '[points]\nwin = 2\n[[scenarios]]\nname = "Meat Harvest"\npoints = { win = 7 }'
    club = await league(rules, system="uprising")
    await club.play("Ants", "Bats", scenario="Meat Harvest", side="chaos")
    assert await club.books("Ants", "points") == 7
    written = await again_from_its_export(club, "uprising")
    assert written["scenarios"] == [{"name": "Meat Harvest", "points": {"win": 7}}]


async def test_a_forfeit_a_walkover_and_a_side_battle(league):
    club = await league('phases = "League 1, Downtime 1"\n[points]\nwin = 4\nloss = 1\nforfeit = -1')
    await club.play("Ants", "Bats", "walkover")
    await club.play("Cats", "Dogs")
    await club.advance()
    await club.play("Bats", "Ants")
    assert await club.column("points") == [("Ants", 4), ("Cats", 4), ("Dogs", 1), ("Bats", -1)]
    assert await club.books("Ants", "played", "won") == (0, 1)


@pytest.mark.discord
async def test_every_view_goes_by_the_tie_breaks(league):
    club = await league(LEAGUE + PLACES)
    await club.play("Ants", "Dogs", score="2-1, 1-0")
    await club.play("Bats", "Dogs", score="5-4, 3-0")
    await club.play("Cats", "Dogs", score="3-0, 0-0")
    assert await club.column("goals_difference") == [("Cats", 3), ("Bats", 1), ("Ants", 1), ("Dogs", -5)]
    shown = (await standings(club)).text
    assert "By points, then Goals difference, then Fouls." in shown
    cats, bats, ants = (
        shown.split(f"{row} ")[1].split("\n\n")[0] for row in ("1. Cats", "2. Bats", "3. Ants")
    )
    assert "3 points · Won 1" in cats and "Goals 3–0" in cats and "Ahead on Goals difference" in cats
    assert "Ahead on Fouls" in bats and "Ahead" not in ants
    await club.wait(seconds=15)
    assert "1. Cats · 3 pts\n2. Bats · 3 pts" in text_of(*club.boards())
    recap = await club.advance()
    assert "Cats 3 pts; Bats 3 pts; Ants 3 pts" in recap
    await club.arbitrator.confirms("arbitrator end")
    ending = "\n".join(club.announcements())
    assert "1. Cats · 3 points · ahead on Goals difference" in ending
    for line in ("Runner-up: Bats", "Wooden Spoon: Dogs", "Top Scorer: Bats", "The Wall: Cats"):
        assert line in ending


async def test_head_to_head_comes_before_later_tie_breaks(league):
    club = await league(HEAD_TO_HEAD)
    await club.play("Bats", "Ants", score="1-0")
    await club.play("Ants", "Cats", score="9-0")
    assert [row["gang"] for row in await club.sheet()][:2] == ["Bats", "Ants"]
    assert "Ahead on head to head" in await standings(club)


async def test_a_circle_of_three_goes_on_to_the_next_tie_break(league):
    club = await league(HEAD_TO_HEAD, teams=3)
    await club.play("Ants", "Bats", score="1-0")
    await club.play("Bats", "Cats", score="2-0")
    await club.play("Cats", "Ants", score="3-0")
    assert await club.column("goals") == [("Cats", 3), ("Bats", 2), ("Ants", 1)]


async def test_head_to_head_is_applied_afresh_to_those_that_it_leaves_level(league):
    """All three have 6 points. Among them Cats has 6, and the others 3 each, but Bats beat Ants."""
    club = await league(HEAD_TO_HEAD)
    for winner, loser in (
        ("Cats", "Bats"),
        ("Cats", "Ants"),
        ("Bats", "Ants"),
        ("Ants", "Cats"),
        ("Bats", "Dogs"),
    ):
        await club.play(winner, loser, score="1-0")
    await club.play("Ants", "Dogs", score="9-0")
    assert await club.column("points") == [("Cats", 6), ("Bats", 6), ("Ants", 6), ("Dogs", 0)]


async def test_allies_take_no_points_from_each_other(league):
    club = await league(HEAD_TO_HEAD, teams=5)
    await club.play("Ants", "Dogs + Eels", allies="Bats", score='"1-1-0-0"')
    await club.play("Cats", "Dogs", score="2-0")
    assert (await club.sheet())[0]["gang"] == "Cats"


async def test_the_order_takes_any_column_as_people_type_it(league):
    club = await league(LEAGUE + '[[resources]]\nname = "Renown"')
    order = "renown > H2H, goals conceded then fewest fouls; Wins, goals diff"
    await club.arbitrator.does("house-rule points", order=order)
    await club.dogs.gets(Renown=1)
    await club.play("Ants", "Bats", score="1-0, 0-0")
    assert [row["gang"] for row in await club.sheet()] == ["Dogs", "Ants", "Cats", "Bats"]
    written = await again_from_its_export(club, "custom")
    expected = ["Renown", "head to head", "Goals against", "fewest Fouls", "wins", "Goals difference"]
    assert written["points"] == {"win": 3, "draw": 1, "loss": 0, "order": expected}


@pytest.mark.discord
async def test_the_race_goes_by_points(league):
    club = await league("[points]\nwin = 1\ndraw = 2", teams=3)
    await club.play("Ants", "Bats")
    await club.play("Bats", "Cats", "draw")
    picture = await club.stranger.press(await standings(club), "Over time")
    assert "1. Bats, 2 pts; 1. Cats, 2 pts; 3. Ants, 1 pt" in picture.message.attachments[0].description


@pytest.mark.parametrize(
    ("rules", "saying"),
    [
        ("[points]\nwinn = 3", "points › There is no key called “winn”. Did you mean win?"),
        ("[points]\nwin = 1.5", "points › win"),
        ("[points]\nwin = 5000", "points › The points for a win"),
        (LEAGUE.replace("Goals diff", "Gaols diff"), "order › There is no figure in the standings called"),
        (LEAGUE.replace("Goals difference", "Goals diference"), "Did you mean Goals difference"),
        ('[points]\norder = ["head to head"]', "something must come before it"),
        ('[points]\norder = ["wins", "won"]', "twice"),
        ("[points]\norder = []", "from 1 to 10"),
        ('[[scenarios]]\nname = "Derby"\npoints = { win = 5 }', "Set those first"),
        (
            '[points]\n[[scenarios]]\nname = "Derby"\npoints = { wim = 5 }',
            "“Derby” › points › There is no key",
        ),
        ('[[figures]]\nname = "Played"', "figures › 1, “Played” › “Played” already means something"),
        ('[[figures]]\nname = "Goals"\n[[figures]]\nname = "Goals against"', "already means something"),
        ('[[triumphs]]\nname = "Best"\nplace = 1\nmost = "wins"', "give only one"),
    ],
)
async def test_a_mistake_in_a_file_is_named_with_its_place(server, rules, saying):
    attached = ("rules.toml", rules.encode())
    await server.arbitrator.refused("campaign create", saying, name="League", system="custom", rules=attached)


async def test_a_figure_stays_while_the_order_or_a_triumph_names_it(league):
    club = await league()
    boss = club.arbitrator
    await boss.refused("house-rule remove", "Points needs it", name="Goals")
    await boss.does("house-rule triumph", name="Wall", fewest="goals against")
    await boss.does("house-rule points", order="points")
    await boss.refused("house-rule remove", "Wall needs it", name="Goals")
    await boss.confirms("house-rule triumph", name="Wall", place=1)
    await boss.does("house-rule remove", name="Goals")
    written = tomllib.loads((await club.export("rules")).decode())
    assert (written["figures"], written["triumphs"]) == ([{"name": "Fouls"}], [{"name": "Wall", "place": 1}])


async def test_last_place_is_among_those_who_have_played_and_a_shared_place_is_shared(league):
    club = await league(LEAGUE + PLACES, teams=5)
    await club.play("Ants", "Bats")
    await club.play("Cats", "Dogs")
    shown = await standings(club)
    assert "Wooden Spoon: Bats and Dogs (last place)" in shown and "Runner-up: nobody" in shown
    assert "The Wall: nobody" in shown


async def test_a_non_player_gang_stands_outside_but_an_arbitrator_who_plays_does_not(league):
    club = await league(LEAGUE + '[[triumphs]]\nname = "Bully"\nmost = "wins"', teams=2)
    boss = club.arbitrator
    await boss.does("gang join", name="Watch", played_by="nobody")
    await boss.does("gang join", name="Owls")
    for gang, opponent in (("Watch", "Ants"), ("Watch", "Bats"), ("Owls", "Ants")):
        await boss.does("battle report", gang=gang, opponent=opponent, result="win")
    shown = await standings(club)
    assert "1. Owls" in shown and "Bully: Owls" in shown and "not ranked" in shown and ". Watch" not in shown
    assert (await club.column("points"))[-1] == ("Watch", 6)
    await boss.does("arbitrator ruling", ruling="non-players", value="compete")
    shown = await standings(club)
    assert "1. Watch" in shown and "Bully: Watch" in shown


async def test_entara_takes_the_clubs_tie_breaks_after_its_victory_points(league):
    rules = '[points]\norder = ["Victory Points earned", "Kills"]\n[[figures]]\nname = "Kills"'
    club = await league(rules, system="entara")
    await club.ants.does("mission report", opponent="Bats", result="win", score="2-1")
    await club.cats.does("mission report", opponent="Dogs", result="win", score="7-3")
    assert await club.column("kills") == [("Cats", 7), ("Ants", 2), ("Dogs", 3), ("Bats", 1)]


async def test_a_files_order_may_name_what_comes_later_in_it(league):
    sides = '[[sides]]\nname = "North"\n[[sides]]\nname = "South"'
    club = await league('[points]\norder = ["points", "wins for North"]\n' + sides)
    await club.arbitrator.refused("house-rule remove", "Points needs it", name="North")


async def test_a_bye_is_worth_a_win_unless_the_club_says(league):
    club = await league("[points]\nwin = 2", teams=3)
    await club.arbitrator.does("fixtures set", gang="Cats", opponent="bye")
    await club.advance()
    assert await club.books("Cats", "points", "played") == (2, 0)
    await club.arbitrator.confirms("house-rule points", bye=1)
    assert await club.books("Cats", "points") == 1


async def test_points_can_go_unless_some_were_given_by_hand(league):
    club = await league("[points]")
    boss = club.arbitrator
    await club.play("Ants", "Bats")
    await boss.does("gang adjust", gang="Bats", resource="points", amount=1, reason="x")
    await boss.refused("house-rule remove", "Bats would have points", name="Points")
    await boss.does("gang adjust", gang="Bats", resource="points", amount=-1, reason="x")
    await boss.does("house-rule remove", name="Points")
    assert "points" not in (await club.sheet())[0]


async def test_a_gang_that_has_only_forfeited_has_a_place_and_no_other_triumph(league):
    club = await league(LEAGUE + "\n" + PLACES, teams=3)
    await club.play("Ants", "Bats", score="2-1")
    await club.play("Cats", "Bats", "forfeit")
    shown = await standings(club)
    assert "Wooden Spoon: Cats" in shown and "The Wall: Ants" in shown


@pytest.mark.discord
async def test_the_chronicle_and_the_exports_have_it_all(league):
    club = await league(teams=2)
    await club.play("Ants", "Bats", score="7-1")
    page = (await club.export("html")).decode()
    assert "Goals: 7; +3 points" in page and "Goals difference" in page
    assert [(row["goals"], row["fouls"]) for row in await club.sheet(sheet="battles")] == [(7, ""), (1, "")]
    whole = await club.export()
    await club.arbitrator.confirms("arbitrator delete")
    await club.arbitrator.does("campaign import", file=("league.json", whole))
    assert await club.books("Ants", "points", "goals_difference") == (3, 6)


async def test_a_player_cannot_enter_points_among_a_battles_rewards(club):
    await club.arbitrator.does("house-rule points")
    card = await club.order.does("battle report", opponent="Red Harvest", result="win", scenario="Scavenge")
    form = await club.order.press(await club.order.fills(card, "XP and rewards", count=2), "Edit rewards")
    labels = [question["label"] for question in form.form["components"]]
    assert "Credits" in labels and "Points" not in labels


async def test_a_scenario_goes_back_to_the_usual_points(league):
    derby = '[[scenarios]]\nname = "Derby"\ntext = "Local."\npoints = { win = 5 }\n'
    club = await league(
        f'[points]\nwin = 2\n{derby}[[scenarios]]\nname = "Meat Harvest"\npoints = {{ win = 7 }}',
        system="uprising",
    )
    await club.arbitrator.confirms("house-rule points", scenario="Meat Harvest")
    await club.play("Ants", "Bats", scenario="Derby", side="chaos")
    await club.arbitrator.confirms("house-rule points", scenario="derby")
    assert await club.books("Ants", "points") == 2
    written = tomllib.loads((await club.export("rules")).decode())
    assert written["scenarios"] == [{"name": "Derby", "text": "Local."}]
    await club.arbitrator.refused("house-rule points", "has the usual points", scenario="Derby")
