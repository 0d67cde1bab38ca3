"""A club's limits on games. Dice that are not loaded all show 1."""

import tomllib

import pytest

from tests.rules.helpers import beats, entry_of, holdings

LEAGUE = """
system = "custom"
resources = [{ name = "Gold" }]
scenarios = [{ name = "Raid", win = "10 Gold", loss = "3 Gold" }, { name = "Siege", win = "100 Gold" }]
phases = [{ name = "Open", weeks = 4, text = "Play." }, { name = "Closing", weeks = 3, text = "Finish." }]
"""


async def league(club, limits=""):
    rules = ("league.toml", (LEAGUE + limits).encode())
    await club.arbitrator.does("campaign create", name="League", system="custom", rules=rules)
    club.ann, club.bob, club.cy = club.order, club.chaos, club.member("cy")
    for name in ("Ann", "Bob", "Cy"):
        await getattr(club, name.lower()).does("gang join", name=name)
    await club.arbitrator.does("campaign start")


async def raids(player, *opponents):
    return [await beats(player, opponent, scenario="Raid") for opponent in opponents][-1]


async def void(club, battle):
    return await club.arbitrator.confirms("arbitrator void", battle=battle, reason="wrong")


@pytest.mark.discord
async def test_a_further_game_is_recorded_and_scores_for_only_one_of_the_two(server):
    await league(server)
    assert "1 scoring battle a week" in await server.arbitrator.does(
        "house-rule limit", **{"scoring-games": 1}
    )
    await raids(server.ann, "Bob")
    assert "no scoring battle left" in await server.ann.does("todo")
    assert "Over the limit for Ann: it will pay" in await server.ann.does("battle start", opponent="Cy")
    await server.ann.does("battle report", opponent="Cy", result="win", scenario="Raid")
    assert "Over the limit for Ann: it pays" in await server.cy.does("battle show", battle=2)
    assert await server.books("Ann", "played", "won", "gold") == (2, 1, 10)
    assert await server.books("Cy", "played", "lost", "gold") == (1, 1, 3)
    await server.advance()
    await raids(server.ann, "Cy")
    assert await server.books("Ann", "won", "gold") == (2, 20)


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
async def test_voids_let_the_next_game_score_in_any_order(server, order):
    await league(server, "limits = { scoring_games = 1 }")
    await raids(server.ann, "Bob", "Cy")
    await beats(server.ann, "Bob", scenario="Siege")
    for battle in order:
        last = await void(server, battle)
    assert await server.books("Ann", "won", "gold") == (1, 100)
    assert await server.books("Bob", "lost", "gold") == (1, 0)
    await server.arbitrator.confirms("arbitrator undo", entry=entry_of(last), reason="no")
    assert await server.books("Ann", "won", "gold") == (1, 10)


async def test_a_game_that_was_paid_late_is_corrected_and_retracted_like_any_other(server):
    await league(server, "limits = { scoring_games = 1 }")
    await raids(server.ann, "Bob", "Cy", "Bob")
    assert "Battle 2 now scores for Ann" in await void(server, 1)
    await server.ann.press(server.card(2), "Retract")
    assert await server.books("Ann", "gold") == 10
    await server.arbitrator.confirms("arbitrator correct", battle=3, result="loss", reason="wrong")
    assert [await server.books(gang, "gold") for gang in ("Ann", "Bob", "Cy")] == [3, 10, 0]


async def test_a_moved_game_is_judged_in_its_new_week(server):
    await league(server, "limits = { scoring_games = 1 }")
    await beats(server.ann, "Bob", scenario="Siege")
    await server.advance()
    await raids(server.ann, "Cy")
    for week, gold in ((2, 100), (1, 110)):
        await server.arbitrator.confirms("arbitrator correct", battle=1, week=week, reason="wrong")
        assert await server.books("Ann", "gold") == gold


async def test_unused_games_are_banked_up_to_the_limit_and_not_before_joining(server):
    await league(server, "limits = { scoring_games = 1, banked_games = 1 }")
    await server.advance(2)
    late = server.member("di")
    await late.does("gang join", name="Di")
    await raids(server.ann, "Bob", "Bob", "Bob")
    await raids(late, "Cy", "Cy")
    await server.advance()
    await raids(server.ann, "Bob", "Bob")
    assert [await server.books(gang, "won") for gang in ("Ann", "Di")] == [3, 1]
    await server.advance()
    await server.arbitrator.does("house-rule limit", **{"scoring-games": 0})
    assert await server.books("Ann", "won", "gold") == (3, 30)


async def test_the_first_game_of_each_scenario_scores(server):
    await league(server, "limits = { scoring_games = 1, by_scenario = true }")
    await raids(server.ann, "Bob", "Bob")
    await beats(server.ann, "Bob", scenario="Siege")
    assert await server.books("Ann", "won", "gold") == (2, 110)


async def test_a_phase_has_its_own_limit_for_all_its_weeks(server):
    await league(
        server, 'limits = [{ same_opponent = 2 }, { phase = "closing", scoring_games = 1, per = "phase" }]'
    )
    await raids(server.ann, "Bob", "Bob")
    await server.advance(4)
    await raids(server.ann, "Bob")
    await server.advance()
    await raids(server.ann, "Bob", "Bob")
    await server.ann.refused("battle report", "have met already", opponent="Bob", result="win", rematch=True)
    assert await server.books("Ann", "played", "won") == (5, 3)
    exported = tomllib.loads((await server.export("rules")).decode())
    assert exported["limits"] == [
        {"same_opponent": 2},
        {"phase": "Closing", "per": "phase", "scoring_games": 1},
    ]


async def test_a_new_limit_takes_nothing_back_and_a_raised_one_frees_this_weeks_games(server):
    await league(server)
    await raids(server.ann, "Bob", "Bob")
    for games, played, gold in ((1, 2, 20), (3, 0, 30)):
        await server.arbitrator.does("house-rule limit", **{"scoring-games": games})
        for _ in range(played):
            await raids(server.ann, "Cy")
        assert await server.books("Ann", "gold") == gold
    await server.arbitrator.does("house-rule remove", name="Limits")
    assert await server.books("Ann", "won", "gold") == (4, 40)


async def test_undoing_a_limit_pays_what_it_withheld(server):
    await league(server)
    limit = await server.arbitrator.does("house-rule limit", **{"scoring-games": 1})
    await raids(server.ann, "Bob", "Bob")
    await server.arbitrator.confirms("arbitrator undo", entry=entry_of(limit), reason="no")
    assert await server.books("Ann", "won", "gold") == (2, 20)


async def test_a_walkover_takes_a_scoring_game(server):
    await league(server, "limits = { scoring_games = 1 }")
    for opponent in ("Bob", "Cy"):
        await server.ann.does("battle report", opponent=opponent, result="walkover")
    assert await server.books("Ann", "won") == 1


async def test_meeting_again_is_refused_unless_an_arbitrator_overrides(server):
    await league(server, "limits = { same_opponent = 1 }")
    await raids(server.ann, "Bob")
    for command in ("battle start", "battle challenge"):
        await server.bob.refused(command, "have met already", opponent="Ann")
    again = await server.arbitrator("battle report", gang="Ann", opponent="Bob", result="win", rematch=True)
    await server.arbitrator.press(again, "Override")
    await server.advance()
    await raids(server.ann, "Bob")
    assert await server.books("Ann", "won") == 3


async def test_not_twice_running(server):
    await league(server, "limits = { twice_running = false }")
    await raids(server.ann, "Bob")
    await server.advance()
    await raids(server.ann, "Cy")
    await server.ann.refused("battle start", "Bob played Ann last", opponent="Bob")
    await raids(server.bob, "Cy", "Ann")


async def test_a_withdrawn_challenge_does_not_count_and_a_declined_one_does(server):
    await league(server, "limits = { challenges = 1 }")
    await server.ann.press(await server.ann.does("battle challenge", opponent="Bob"), "Withdraw")
    await server.bob.press(await server.ann.does("battle challenge", opponent="Bob"), "Decline")
    await server.ann.refused("battle challenge", "its 1 challenge for this week", opponent="Cy")
    await server.advance()
    await server.ann.does("battle challenge", opponent="Cy")


async def test_the_least_games_are_in_the_todos_and_told_at_the_end(server):
    await league(server, "limits = { least_games = 2 }")
    await raids(server.ann, "Bob", "Bob")
    await server.cy.does("battle report", opponent="Bob", result="walkover")
    assert "Play at least 2 battles. So far: 0." in await server.cy.does("todo")
    assert "at least" not in await server.ann.does("todo")
    server.posts()
    await server.arbitrator.confirms("arbitrator end", reason="done")
    ending = await server.in_full(server.posts()[-1])
    assert "Fewer than 2 battles: Cy (0)" in ending


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "Give a limit"),
        ({"scoring-games": -1}, "from 1 to 99"),
        ({"banked-games": 1}, "need a number of scoring games"),
        ({"challenges": 1, "phase": "Finals"}, "Finals"),
        ({"per": "phase"}, "Say what is limited"),
    ],
)
async def test_a_limit_that_means_nothing_is_refused(server, options, cause):
    await league(server)
    await server.arbitrator.refused("house-rule limit", cause, **options)


async def test_dominion_withholds_the_stake_and_income_until_the_game_scores(hive):
    await hive.begin(gangs=3)
    await hive.arbitrator.does("house-rule limit", **{"scoring-games": 1})
    stake = (await holdings(hive))["Unclaimed"][0]
    await hive.fight(hive.saints, "Ash Dogs")
    await hive.fight(hive.saints, "Sump Rats", stake=stake)
    assert stake in (await holdings(hive))["Unclaimed"]
    assert [await hive.books(gang, "credits") for gang in ("Iron Saints", "Sump Rats")] == [10, 10]
    await void(hive, 1)
    assert stake in (await holdings(hive))["Iron Saints"]
    promoted = await hive.books("Iron Saints", "credits")
    await void(hive, 2)
    await hive.fight(hive.saints, "Sump Rats", stake=stake)
    assert await hive.books("Iron Saints", "credits") == promoted > 0


async def test_with_no_weeks_a_week_runs_from_monday(server):
    await server.arbitrator.does("campaign create", name="Entara", system="entara")
    await server.arbitrator.does("house-rule limit", **{"scoring-games": 1})
    await server.order.does("army join", name="Ann")
    await server.chaos.does("army join", name="Bob")
    for days in (0, 0, 7):
        await server.wait(days=days)
        await server.order.does("mission report", opponent="Bob", result="win", rematch=True)
    assert await server.books("Ann", "cvp_earned") == 2


async def test_a_fixture_is_never_refused(server):
    await league(server, "limits = { same_opponent = 1, twice_running = false }")
    await raids(server.ann, "Bob")
    await server.arbitrator.does("fixtures set", gang="Ann", opponent="Bob")
    await raids(server.bob, "Ann")
    await server.bob.refused("battle start", "have met already", opponent="Ann")


async def test_a_fixture_says_that_it_will_be_over_the_limit(server):
    await league(server, "limits = { scoring_games = 1 }")
    await raids(server.ann, "Cy")
    await server.arbitrator.does("fixtures set", gang="Ann", opponent="Bob")
    assert "Over the limit for Ann" in await server.bob.does("todo")


ONE_A_WEEK = "limits = { scoring_games = 1 }"


async def test_a_fixture_keeps_its_scoring_game_from_a_friendly_that_is_played_first(server):
    await league(server, ONE_A_WEEK)
    await server.arbitrator.does("fixtures set", gang="Ann", opponent="Bob")
    todo = await server.ann.does("todo")
    assert "other than a fixture" in todo and "Over the limit" not in todo
    assert "Over the limit for Ann" in await beats(server.ann, "Cy", scenario="Siege")
    assert "ver the limit" not in await raids(server.ann, "Bob")
    assert await server.books("Ann", "played", "won", "gold") == (2, 1, 10)
    await void(server, 2)
    assert await server.books("Ann", "won", "gold") == (0, 0)
    assert "now scores" in await server.arbitrator.does("fixtures set", gang="Ann", opponent="none")
    assert await server.books("Ann", "won", "gold") == (1, 100)
    await server.arbitrator.confirms("arbitrator undo", reason="it is on")
    assert await server.books("Ann", "won", "gold") == (0, 0)


async def test_a_fixture_that_lapses_leaves_its_scoring_game_to_the_friendly(server):
    await league(server, f'{ONE_A_WEEK}\nunplayed = "lapse"')
    await server.arbitrator.does("fixtures set", gang="Ann", opponent="Bob")
    await raids(server.ann, "Cy")
    await server.arbitrator.confirms("arbitrator advance")
    assert await server.books("Ann", "won", "gold") == (1, 10)


async def test_a_carried_fixture_has_the_scoring_game_of_its_own_week(server):
    await league(server, ONE_A_WEEK)
    await server.arbitrator.does("fixtures set", gang="Ann", opponent="Bob")
    await server.arbitrator.confirms("arbitrator advance")
    await server.arbitrator.does("fixtures set", gang="Ann", opponent="Cy")
    await raids(server.ann, "Bob", "Cy")
    assert await server.books("Ann", "won", "gold") == (2, 20)
    assert "Over the limit for Ann" in await raids(server.ann, "Bob")


async def test_a_fixture_that_is_under_way_is_not_asked_for_again_and_still_scores(server):
    await league(server, ONE_A_WEEK)
    await server.arbitrator.does("fixtures set", gang="Ann", opponent="Bob")
    assert "ver the limit" not in await server.ann.does("battle start", opponent="Bob")
    todo = await server.ann.does("todo")
    assert "other than a fixture" in todo and "yet to play" not in todo
