"""A club's rules as battles start and end, and as fighters come and go. Dice that are not loaded show 1."""

from tests.rules.club_rules.conftest import DOMINION, LEAGUE, column
from tests.rules.helpers import beats

PURSE = 'name = "Purse"\nwhen = "result"\nwho = "winner"\ndo = [{ gain = "D6 Gold" }]'
UPKEEP = (
    'name = "Upkeep"\nwhen = "result"\nif = [{ figure = "Gold", at_least = 10 }]\ndo = [{ lose = "2 Gold" }]'
)
WANTED = 'when = "week opens"\nwho = { highest = "Fame" }\ndo = [{ mark = "Wanted", until = "week closes" }]'
HUNTER = (
    'name = "Hunter"\nwhen = "battle starts"\nif = [{ mark = "Wanted", whose = "opponent" }]\n'
    'do = [{ show = "Spend:", figure = "Fame gap" }, { gain = "1 Gold" }]'
)


async def correct(club, **change):
    await club.arbitrator.confirms("arbitrator correct", battle=1, reason="slip", **change)


async def test_a_result_pays_names_the_rule_and_is_voided(league):
    club = await league(PURSE, UPKEEP)
    club.dice.load(5)
    card = await beats(club.order, "Bob")
    assert "Purse · Ann: +5 Gold" in card and "Upkeep · Ann, Bob: -2 Gold" in card
    assert await column(club, "gold") == [13, 8, 10]
    await club.arbitrator.confirms("arbitrator void", battle=1, reason="not played")
    assert await column(club, "gold") == [10, 10, 10]


async def test_a_correction_redoes_only_what_differs_by_the_figures_and_dice_of_the_time(league):
    club = await league(PURSE, UPKEEP)
    club.dice.load(5, 3)
    await beats(club.order, "Bob")
    await correct(club, result="loss")
    # Bob has 8 Gold by now, and had 10 when Upkeep was judged.
    assert await column(club, "gold") == [8, 11, 10]
    await correct(club, result="win")
    assert await column(club, "gold") == [13, 8, 10]


async def test_a_correction_keeps_the_terms_of_a_rule_that_has_gone(league):
    club = await league('name = "Purse"\nwhen = "result"\nwho = "winner"\ndo = [{ gain = "7 Gold" }]')
    await beats(club.order, "Bob")
    await club.arbitrator.does("house-rule remove", name="Purse")
    await correct(club, result="loss")
    await beats(club.free, "Bob")
    assert await column(club, "gold") == [10, 17, 10]


async def test_a_correction_moves_the_figures_that_follow_from_the_result(league):
    club = await league(
        'when = "result"\nif = [{ figure = "wins", is = 1 }]\ntimes = 1\ndo = [{ gain = "1 Fame" }]'
    )
    await beats(club.order, "Bob")
    await beats(club.free, "Bob")
    await correct(club, result="loss")
    assert await column(club, "fame") == [0, 1, 1]


async def test_retracting_and_reporting_again_gives_the_same_dice(league):
    club = await league(PURSE)
    club.dice.load(2, 6)
    await club.order.press(await beats(club.order, "Bob"), "Retract")
    await beats(club.order, "Bob")
    assert await column(club, "gold") == [12, 10, 10]


async def test_an_upset_goes_by_how_the_two_came_to_the_table(league):
    top = LEAGUE + 'territories = [{ name = "Mill" }, { name = "Ford" }]\n'
    club = await league(
        'when = "result"\nwho = "winner"\nif = [{ figure = "territories", below = "opponent" }]\n'
        'do = [{ gain = "1 Fame" }]',
        top=top,
    )
    await club.give("Bob", "Mill")
    await beats(club.order, "Bob", stake="Mill")
    await beats(club.order, "Bob", stake="Nothing")
    assert await column(club, "fame") == [1, 0, 0]


async def test_every_third_game_and_only_one_scenario(league):
    club = await league(
        'when = "result"\nevery = 3\ndo = [{ gain = "1 Fame" }]',
        'when = "result"\nscenario = "raid"\nwho = "loser"\ndo = [{ gain = "1 Gold" }]',
    )
    await beats(club.order, "Bob", scenario="Raid")
    await beats(club.order, "Bob", scenario="Siege")
    await beats(club.order, "Cat")
    assert await column(club, "fame") == [1, 0, 0]
    assert await column(club, "gold") == [10, 11, 10]


async def test_a_mark_is_read_as_a_battle_starts_and_lasts_its_week(league):
    club = await league(WANTED, HUNTER, start=False)
    await club.order.gets(fame=4)
    await club.arbitrator.does("campaign start")
    assert "Wanted: Ann" in await club.stranger.does("campaign status")
    card = await club.chaos.does("battle start", opponent="Ann")
    assert card.text.count("Spend: 4") == 1 and "Hunter, for Bob: Spend: 4" in card
    await club.chaos.press(card, "I won")
    assert await column(club, "gold") == [10, 11, 10]
    await club.free.gets(fame=9)
    await club.advance()
    await beats(club.chaos, "Ann")
    await beats(club.order, "Cat")
    assert await column(club, "gold") == [11, 11, 10]


async def test_calling_a_battle_off_takes_back_its_start(league):
    club = await league('when = "battle starts"\nwho = "attacker"\ndo = [{ lose = "3 Gold" }]')
    card = await club.order.does("battle start", opponent="Bob", own_dice=True)
    assert await column(club, "gold") == [7, 10, 10]
    await club.order.press(await club.order.press(card, "Cancel"), "Confirm")
    assert await column(club, "gold") == [10, 10, 10]


async def test_a_mark_until_the_next_result_is_for_one_game(league):
    club = await league(
        'when = "result"\nwho = "loser"\ndo = [{ mark = "Angry", until = "next result" }]',
        'when = "result"\nwho = "winner"\nif = [{ mark = "angry" }]\ndo = [{ gain = "1 Fame" }]',
    )
    await beats(club.order, "Bob")
    await beats(club.chaos, "Cat")
    await beats(club.chaos, "Cat")
    assert await column(club, "fame") == [0, 1, 0]


async def test_upkeep_is_for_each_fighter_and_a_hanger_on_costs_reputation(league):
    club = await league(
        'when = "result"\nif = [{ figure = "rating", at_least = 150 }]\n'
        'do = [{ lose = "5 credits", per = "fighters" }]',
        'when = "fighter hired"\nif = [{ type = "hanger-on" }]\ndo = [{ lose = "3 Reputation" }]',
        'when = "fighter dies"\nif = [{ type = ["Leader", "Champion"] }]\ndo = [{ gain = "40 credits" }]',
        top=DOMINION,
    )
    await club.order.enlists(Abel=("leader", 100), Bex=("ganger", 50))
    await club.order.gets(credits=100, reputation=9)
    reputation = await club.books("Ann", "reputation")
    hired = await club.order.does("fighter hire", name="Doc", type="hanger-on", cost=20)
    assert await club.books("Ann", "reputation") == reputation - 3
    await club.order.press(hired, "Undo")
    assert await club.books("Ann", "reputation", "credits") == (reputation, 100)
    assert "Rule 1 · Ann: -10 credits" in await beats(club.order, "Bob", stake="Nothing")
    credits = await club.books("Ann", "credits")
    await club.order.does("fighter injure", fighter="Abel", faces="66")
    assert await club.books("Ann", "credits") == credits + 40


POINTS = LEAGUE + 'points = { win = 3, draw = 1 }\nfigures = [{ name = "Touchdowns" }]\n'


async def test_a_clubs_own_figure_is_that_battles_and_a_rule_adds_to_the_points(league):
    club = await league(
        'when = "result"\nif = [{ figure = "Touchdowns", at_least = 3 }]\ndo = [{ gain = "1 point" }]',
        top=POINTS,
    )
    await beats(club.order, "Bob", score="3-2")
    await beats(club.order, "Bob", score="2-1")
    assert await column(club, "points") == [7, 0, 0]
    await correct(club, score="4-3")
    assert await column(club, "points") == [7, 1, 0]


async def test_a_forfeit_sets_off_only_a_rule_that_names_it(league):
    club = await league(UPKEEP, 'when = "result"\nif = [{ result = "forfeit" }]\ndo = [{ lose = "5 Gold" }]')
    await club.order.does("battle report", opponent="Bob", result="walkover")
    assert await column(club, "gold") == [10, 5, 10]
    await correct(club, result="win")
    assert await column(club, "gold") == [8, 8, 10]
