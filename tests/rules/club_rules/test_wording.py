"""Rules as an Arbitrator would read them out, and how what they did is told."""

from tests.rules.club_rules.conftest import DOMINION, column

CLAUSES = {
    '{ figure = "played this week", is = 0 }': "it has fought no battles this week",
    '{ figure = "wins", at_least = 1 }': "it has won at least 1 battle",
    '{ figure = "wins", is = 0, not = true }': "it has won at least 1 battle",
    '{ figure = "fighters", below = 10 }': "it has fewer than 10 fighters",
    '{ figure = "Reputation", at_least = 5, not = true }': "it has less than 5 Reputation",
    '{ figure = "territories", is = 1 }': "it has exactly 1 Territory",
    '{ figure = "rating", at_least = 1500, at_most = 2000 }': "it has a Gang Rating of between 1,500 and 2,000",
    '{ figure = "rating", below = "average" }': "it has a lower Gang Rating than the others' average",
    '{ figure = "rating gap", at_least = 200 }': "it was at least 200 behind its opponent in Gang Rating",
    '{ figure = "wealth this week", below = 100 }': "it has gained less than 100 in Wealth this week",
    '{ figure = "place", at_most = 3 }': "it is in the top 3",
    '{ figure = "place", above = "opponent" }': "it was lower in the standings than its opponent going in",
    '{ figure = "place going in", is = 1, whose = "opponent" }': "its opponent was top of the standings going in",
    '{ figure = "enemies out", above = 2 }': "it had more than 2 enemies taken Out of Action in that battle",
    '{ result = ["win", "draw"] }': "it won or drew",
    '{ result = "loss", not = true }': "it did not lose",
    '{ house = "Escher", whose = "opponent" }': "its opponent is Escher",
}
OUTCOMES = {
    '{ gain = "D6x10 credits", per = "territories", at_most = 100 }': (
        "gains D6×10 credits for each of its Territories (at most 100)"
    ),
    '{ gain = "1 Reputation", per = "rating gap", for_every = 100 }': (
        "gains 1 Reputation for every 100 points that its Gang Rating is below its opponent's"
    ),
    '{ gain = "5 credits", per = "wins this week" }': "gains 5 credits for each battle it has won this week",
    '{ top_up = "wealth this week", to = 100 }': (
        "is paid enough credits to bring the rise in its Wealth this week up to 100"
    ),
}
PAY = 'do = [{ gain = "5 credits" }]'
WHOLE = {
    f'when = "result"\n{PAY}': "After each battle, each gang that took part gains 5 credits.",
    f'when = "result"\nevery = 3\n{PAY}': "After every third battle that a gang fights, it gains 5 credits.",
    f'when = "week closes"\nevery = 2\nphase = "Takeover"\nwho = {{ lowest = "wins", count = 2 }}\n{PAY}': (
        "At the end of every second week of Takeover, each of the 2 gangs with the fewest wins gains 5 credits."
    ),
    f'when = "fighter hired"\ntimes = 1\nif = [{{ type = "brute" }}]\n{PAY}': (
        "When a gang hires a fighter, if the fighter is a Brute, the gang gains 5 credits.\n"
        "This happens only once for each gang."
    ),
    f'when = "week opens"\nif = [{{ figure = "week", at_least = 3 }}, '
    f'{{ figure = "wins", above = 4, gangs = 2 }}]\n{PAY}': (
        "At the start of each week, if it is week 3 or later and at least 2 gangs have won more than 4 battles, "
        "each gang gains 5 credits."
    ),
}


async def test_rules_read_as_plain_english(league):
    winner = 'when = "result"\nwho = "winner"\n'
    rules = WHOLE | {
        f"{winner}if = [{test}]\n{PAY}": f"After each battle, the winner gains 5 credits if {words}."
        for test, words in CLAUSES.items()
    }
    rules |= {f"{winner}do = [{done}]": f"the winner {words}." for done, words in OUTCOMES.items()}
    club = await league(*rules, top=DOMINION, start=False)
    for number, sentence in enumerate(rules.values(), 1):
        assert sentence in await club.stranger.does("rule", name=f"Rule {number}")


async def test_a_figure_going_in_is_as_it_stood_before_the_result(league):
    club = await league(
        'when = "result"\nif = [{ figure = "wins going in", is = 0 }]\ndo = [{ gain = "1 Fame" }]'
    )
    await club.order.does("battle report", opponent="Bob", result="win")
    await club.order.does("battle report", opponent="Cat", result="win")
    assert await column(club, "fame") == [1, 1, 1]


def _nine(when):
    return [f'when = "{when}"\ndo = [{{ gain = "{n} Gold" }}]' for n in range(1, 10)]


async def test_a_card_with_many_rules_points_to_details_which_has_them_all(league):
    club = await league(*_nine("result"))
    card = await club.order.does("battle report", opponent="Bob", result="win")
    assert "Rule 6 · Ann, Bob: +6 Gold" in card and "+7 Gold" not in card
    assert "Details, on the card, has more on Rule 7, Rule 8 and Rule 9." in card
    await club.chaos.press(card, "Confirm")
    assert "Club rules: Rule 1, Rule 2, Rule 3, Rule 4, Rule 5, Rule 6 and 3 more." in club.card()
    details = await club.chaos.press(club.card(), "Details")
    assert all(f"Rule {n} · Ann, Bob: +{n} Gold" in details for n in range(1, 10))


async def test_details_has_every_rule_of_a_week_and_of_a_gang_that_joins(league):
    club = await league(*_nine("week closes"), *_nine("gang joins"))
    closed = await club.advance()
    assert all(f"Rule {n} · Ann, Bob, Cat: +{n} Gold" in closed for n in range(1, 10))
    joined = await club.chaos2.does("gang join", name="Dan")
    assert "Details has more on Rule 16, Rule 17 and Rule 18." in joined
    assert "Rule 18 · Dan: +9 Gold" in await club.chaos2.press(joined, "Details")


async def test_details_has_every_gang_that_a_line_has_no_room_for(league):
    club = await league('name = "Wages"\nwhen = "week closes"\ndo = [{ gain = "2 Gold" }]')
    for number in range(6):
        await club.member(f"player {number}").does("gang join", name=f"Late {number}")
    closed = await club.advance()
    assert "Details has more on Wages." in closed and "Wages · Late 5: +2 Gold" in closed


async def test_details_has_every_rule_of_a_hire(league):
    club = await league(*(rule.replace("Gold", "credits") for rule in _nine("fighter hired")), top=DOMINION)
    await club.order.gets(credits=100)
    hired = await club.order.press(
        await club.order("fighter hire", name="Abel", type="ganger", cost=10), "Just pay"
    )
    assert "Details has more on Rule 7, Rule 8 and Rule 9." in hired
    assert "Rule 9 · Ann: +9 credits" in await club.order.press(hired, "Details")
