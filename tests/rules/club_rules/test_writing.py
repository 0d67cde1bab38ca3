"""Reading a club's rules from a file, saying them back, and keeping what they name."""

import tomllib

import pytest

from tests.rules.club_rules.conftest import DOMINION, rules_file

PAY = 'do = [{ gain = "1 Gold" }]'
SENTENCES = {
    'when = "result"\nif = [{ figure = "rating", at_least = 1500 }]\ndo = [{ lose = "5 credits", per = "fighters" }]': (
        "After each battle, a gang loses 5 credits for each of its fighters "
        "if it has a Gang Rating of at least 1,500."
    ),
    (
        'when = "result"\nwho = "winner"\nif = [{ figure = "territories", below = "opponent" }]\n'
        'do = [{ gain = "1 Reputation" }]'
    ): (
        "After each battle, the winner gains 1 Reputation if it had fewer Territories than its opponent going in."
    ),
    'when = "week opens"\nwho = { highest = "rating" }\ndo = [{ mark = "Wanted", until = "week closes" }]': (
        "At the start of each week, the gang with the highest Gang Rating is marked Wanted until the end of the week."
    ),
    'when = "battle starts"\nif = [{ mark = "Wanted", whose = "opponent" }]\ndo = [{ show = "Hunt them." }]': (
        "At the start of each battle, a gang is told “Hunt them” if its opponent is marked Wanted."
    ),
    'when = "phase opens"\nphase = "Downtime"\ntimes = 1\ndo = [{ top_up = "wealth", to = "average" }]': (
        "At the start of Downtime, each gang is paid enough credits to bring its Wealth up to the others' average."
    ),
    'when = "week closes"\nwho = "once"\nif = [{ figure = "played", at_least = 6, gangs = "all" }]\ndo = ["end"]': (
        "At the end of each week, if every gang has fought at least 6 battles, the campaign ends that week."
    ),
}


async def test_each_rule_is_a_sentence_and_is_exported_as_it_was_read(league):
    club = await league(*SENTENCES, top=DOMINION)
    for number, sentence in enumerate(SENTENCES.values(), 1):
        assert sentence in await club.stranger.does("rule", name=f"Rule {number}")
    exported = await club.export("rules")
    assert tomllib.loads(exported.decode())["rules"][0]["if"] == [{"figure": "gang_rating", "at_least": 1500}]
    await club.arbitrator.confirms("arbitrator end")
    await club.arbitrator.does(
        "campaign create", name="Again", system="dominion", rules=("again.toml", exported)
    )
    assert await club.export("rules") == exported


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        (f'when = "reslt"\n{PAY}', "when › There is no moment called “reslt”. Did you mean result?"),
        (f'when = "week opens"\nwho = "winner"\n{PAY}', "who › There is no winner at “week opens”."),
        (f'when = "result"\nphase = "Wra"\n{PAY}', "phase › There is no phase called “Wra”."),
        (
            f'when = "result"\nif = [{{ figure = "Golf", is = 1 }}]\n{PAY}',
            "if › 1 › figure › There is no figure called “Golf”. Did you mean Gold?",
        ),
        (f'when = "result"\nif = [{{ figure = "Gold", atlest = 1 }}]\n{PAY}', "Did you mean at_least?"),
        (f'when = "result"\nif = [{{ figure = "Gold" }}]\n{PAY}', "goes with at_least"),
        (f'when = "result"\nif = [{{ figure = "Gold", is = 1.5 }}]\n{PAY}', "is › I cannot read “1.5”."),
        (
            f'when = "week closes"\nif = [{{ figure = "Gold", below = "opponent" }}]\n{PAY}',
            "There is no opponent",
        ),
        (
            f'when = "week opens"\nif = [{{ figure = "played this week", is = 0 }}]\n{PAY}',
            "Use “week closes”.",
        ),
        (f'when = "result"\nif = [{{ mark = "Wanted" }}]\n{PAY}', "There is no mark called “Wanted”."),
        (f'when = "fighter dies"\n{PAY}', "I keep no fighters"),
        (f'when = "result"\nif = [{"{ result = 1 }, " * 9}]\n{PAY}', "if › A rule has up to 8."),
        ('when = "result"\ndo = []', "A rule must do something."),
        ('when = "result"\ndo = [{ gain = "1 Gold", lose = "1 Fame" }]', "its own braces"),
        (
            'when = "result"\ndo = [{ gain = "1 Gold", until = "week closes" }]',
            "until does not go with gain.",
        ),
        ('when = "result"\ndo = [{ lose = "-1 Gold" }]', "without a minus"),
        ('when = "result"\ndo = [{ gain = "2000000 Gold" }]', "An amount is from 1 to 1,000,000."),
        ('when = "result"\ndo = [{ set = "wins", to = 0 }]', "wins is worked out, so it cannot be set."),
        ('when = "result"\ndo = [{ territories = 1 }]', "has no Territories"),
    ],
)
async def test_a_mistake_is_named_with_its_place(server, rule, cause):
    refusal = await server.arbitrator.refused(
        "campaign create", cause, name="League", system="custom", rules=rules_file(rule)
    )
    assert "rules › 1, “Rule 1” › " in refusal


async def test_what_a_rule_names_cannot_be_taken_from_under_it(league):
    club = await league(
        'name = "Brand"\nwhen = "week opens"\ndo = [{ mark = "Seen" }]',
        'name = "Toll"\nwhen = "result"\nphase = "War"\nscenario = "Raid"\nif = [{ mark = "Seen" }]\n'
        'do = [{ gain = "1 Fame" }]',
        start=False,
    )
    for name in ("Fame", "Raid", "Brand", "Calendar"):
        await club.arbitrator.refused("house-rule remove", "Toll ›", name=name)
    await club.arbitrator.refused("house-rule calendar", "Toll › phase", phases="Muster 3, Peace 3")
    await club.arbitrator.does("house-rule remove", name="Toll")
    await club.arbitrator.does("house-rule remove", name="Fame")
