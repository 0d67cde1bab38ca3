"""Writing, changing, moving and removing a rule with `/house-rule rule`."""

import tomllib

import pytest

from rules.core.campaign.club_rules.conditions import GivenCondition
from rules.core.campaign.club_rules.outcomes.outcome import GivenOutcome
from tests.rules.club_rules.conftest import DOMINION, LEAGUE, column
from tests.support.club import ticked

RESULT = "After each battle"
CLOSE = "At the end of each week"
SIDES = LEAGUE + 'sides = [{ name = "North" }, { name = "South" }]\n'


class Writer:
    """An Arbitrator with the latest private screen in hand."""

    def __init__(self, club):
        self.person = club.arbitrator
        self.screen = None

    async def starts(self, when, name="Test"):
        self.screen = await self.person.fill(await self.person("house-rule rule"), when=[when], name=name)
        return self

    async def opens(self, name):
        self.screen = await self.person("house-rule rule", name=name)
        return self

    async def taps(self, *labels, **answers):
        """Press each button in turn, and send any form that the last one opens."""
        for label in labels:
            self.screen = await self.person.press(self.screen, label)
        if self.screen.form:
            await self.sends(**answers)
        return self.screen

    async def sends(self, **answers):
        self.screen = await self.person.fill(self.screen, **answers)
        return self.screen

    async def form(self, *labels):
        for label in labels:
            self.screen = await self.person.press(self.screen, label)
        return self.screen


def options(opened, key):
    (control,) = (c["component"] for c in opened.form["components"] if c["component"]["custom_id"] == key)
    return [option["label"] for option in control["options"]]


async def exported(club):
    return tomllib.loads((await club.export("rules")).decode()).get("rules", [])


@pytest.mark.discord
async def test_a_simple_rule_is_two_forms_and_three_presses_and_outlives_a_restart(league):
    club = await league()
    before = club.stored()
    writer = await Writer(club).starts(RESULT, "Purse")
    form = await writer.form("The winner", "Gain")
    await club.restart()
    preview = await club.arbitrator.fill(form, gain="5", resource=["Fame"])
    assert preview.private and "After each battle, the winner gains 5 Fame." in preview
    await club.restart()
    assert club.stored() == before
    saved = await club.arbitrator.press(preview, "Confirm")
    assert not saved.private and "the winner gains 5 Fame" in saved
    await club.order.does("battle report", opponent="Bob", result="win")
    assert await column(club, "fame") == [5, 0, 0]
    assert "the winner gains 5 Fame" in await club.stranger.does("house-rule list")
    assert await club.arbitrator.suggestions("house-rule rule", "name") == ["Purse"]
    await club.order.refused("house-rule rule", "Only an Arbitrator")


async def test_only_what_fits_the_campaign_and_the_moment_is_offered(league):
    club = await league(top='system = "custom"\n')
    starts = options(await club.arbitrator("house-rule rule"), "when")
    assert RESULT in starts and not any("fighter" in start or "Ready-made" in start for start in starts)
    writer = await Writer(club).starts(CLOSE)
    assert writer.screen.buttons == [
        "Each gang", "Highest in…", "Lowest in…", "At random…", "Once, for everyone", "Cancel",
    ]  # fmt: skip
    verbs = (await writer.taps("Each gang")).buttons
    assert "Show a message" in verbs and not {
        "Gain",
        "Set",
        "Lift a mark",
        "Add to the pool",
        "Collect income",
    } & set(verbs)
    await writer.taps("Show a message", show="Hello")
    assert (await writer.taps("Add a condition")).buttons == ["A figure", "Its faction", "Back to the rule"]
    form = await writer.form("A figure")
    assert not any(
        "opponent" in each for key in ("ending", "comparison", "of") for each in options(form, key)
    )


async def test_conditions_outcomes_and_limits_are_all_reached_from_menus(league):
    club = await league(top=SIDES, start=False)
    writer = await Writer(club).starts(RESULT)
    await writer.taps("Highest in…", figure=["Gold"], count="2")
    await writer.taps("Lose", lose="D3", resource=["Fame"], figure=["Wins"])
    gap = ["How far it is below the opponent's"]
    await writer.taps("Change a part", "Scale or cap outcome 1", ending=gap, for_every="2", at_most="1,000")
    add = "Add an outcome"
    await writer.taps(add, "Top up", figure=["Gold"], level=["The others' average"], at_most="3")
    await writer.taps(add, "Set", figure=["Fame"], to="-2")
    await writer.taps(add, "Give a mark", mark="Hunted", until=["Its next result"])
    await writer.taps(add, "Lift a mark")
    await writer.taps(add, "Show a message", show="You have", figure=["Gold"], ending=["Its rise this week"])
    await writer.taps(add, "End the phase", at_once=["As that week closes"])
    await writer.taps(add, "End the campaign", at_once=["An hour later, without waiting for the week"])
    add = "Add a condition"
    await writer.taps(add, "A figure", figure=["Gold"], comparison=["Not between…"], number="1,000 and 2000")
    await writer.taps(add, "A figure", figure=["Wins"], comparison=["Less than its opponent's"])
    await writer.taps(add, "A figure", figure=["Fame"], number="6", of=["At least 2 gangs"])
    await writer.taps(add, "A mark", of=["Its opponent"], mark=["Hunted"])
    await writer.taps(add, "The result", result=["Draw", "Bye"], **{"not": ["None of those"]})
    await writer.taps(add, "Its side", side=["North"], of=["Every gang"])
    await writer.taps(add, "Its faction", house="Red\nBlue")
    await writer.taps("Limit when", phase=["War"], scenario=["Raid", "Siege"], every="2", times="3")
    assert "Add an outcome" not in writer.screen.buttons
    await writer.taps("Confirm")
    (rule,) = await exported(club)
    assert rule == {
        "name": "Test", "when": "result", "phase": "War", "scenario": ["Raid", "Siege"], "every": 2, "times": 3,
        "who": {"highest": "gold", "count": 2},
        "if": [
            {"figure": "gold", "at_least": 1000, "at_most": 2000, "not": True},
            {"figure": "won", "below": "opponent"},
            {"figure": "fame", "at_least": 6, "gangs": 2},
            {"mark": "Hunted", "whose": "opponent"},
            {"result": ["draw", "bye"], "not": True},
            {"side": "North", "gangs": "all"},
            {"house": ["Red", "Blue"]},
        ],
        "do": [
            {"lose": "D3 fame", "per": "won gap", "for_every": 2, "at_most": 1000},
            {"top_up": "gold", "to": "average", "at_most": 3},
            {"set": "fame", "to": -2},
            {"mark": "Hunted", "until": "next result"},
            {"unmark": "Hunted"},
            {"show": "You have", "figure": "gold this week"},
            {"next_phase": True},
            {"end": True, "at_once": True},
        ],
    }  # fmt: skip
    await _every_form_opens_as_the_rule_is(club, "Test")


async def _every_form_opens_as_the_rule_is(club, name):
    """Sent untouched, each leaves nothing to confirm."""
    writer = await Writer(club).opens(name)
    parts = (await writer.taps("Change a part")).buttons
    for part in set(parts) - {"Who it is for", "Take some out", "Back to the rule"}:
        assert "Remove" in (await writer.taps(part)).buttons, (part, writer.screen)
        await writer.taps("Change a part")


async def test_fighters_tables_and_territories_are_reached_too(league):
    club = await league(
        top=DOMINION
        + 'tables = [{ name = "Favours", dice = "D6", rows = [{ roll = "1-6", name = "A gift" }] }]\n'
    )
    writer = await Writer(club).starts("When a gang hires a fighter")
    await writer.taps("Deal Territories", territories="2")
    await writer.taps("Add a condition", "The fighter's type", type=["Brute"])
    await writer.taps("Add an outcome", "Add to the pool", pool="old ruins\nTunnels")
    await writer.taps(
        "Add an outcome", "Roll on a table", roll=["Favours"], sign=["Subtract"], figure=["Reputation"]
    )
    await writer.taps("Add an outcome", "Collect income", collect=["All but its home"])
    await writer.taps("Confirm")
    (rule,) = await exported(club)
    assert rule["if"] == [{"type": "Brute"}]
    assert rule["do"] == [
        {"territories": 2}, {"pool": ["Old Ruins", "Tunnels"]}, {"roll": "Favours", "minus": "reputation"},
        {"collect": "others"},
    ]  # fmt: skip
    await _every_form_opens_as_the_rule_is(club, "Test")


async def test_a_free_hired_gun_is_offered_only_as_a_battle_starts(league):
    club = await league(top=DOMINION)
    assert "A free Hired Gun" not in (await (await Writer(club).starts(RESULT)).taps("The winner")).buttons
    writer = await Writer(club).starts("At the start of each battle")
    await writer.taps("The defender", "A free Hired Gun", hire=["Hive Scum"], number="25")
    assert "has a free Hive Scum, with 25 credits to spend on their kit" in await writer.taps("Confirm")
    (rule,) = await exported(club)
    assert rule["do"] == [{"hire": "Hive Scum", "plus": 25}]
    await _every_form_opens_as_the_rule_is(club, "Test")


def test_the_menus_are_known_to_have_the_whole_vocabulary():
    """A new key needs a box in `club_rules/writing`, and a line in one of the tests above."""
    assert set(GivenCondition.model_fields) == {
        "figure", "at_least", "at_most", "is_", "above", "below", "mark", "result", "type", "side", "house",
        "whose", "gangs", "not_",
    }  # fmt: skip
    assert set(GivenOutcome.model_fields) == {
        "gain", "lose", "per", "for_every", "at_most", "set", "top_up", "to", "roll", "plus", "minus",
        "territories", "pool", "collect", "hire", "refuse", "mark", "until", "unmark", "show", "figure",
        "next_phase", "end", "at_once",
    }  # fmt: skip


async def test_what_only_a_file_can_say_is_kept_when_its_form_is_sent(league):
    tests = 'if = [{ figure = "Gold", above = 1, below = "opponent" }, { figure = "wins", at_least = 1, gangs = 40 }]'
    club = await league(f'when = "result"\n{tests}\ndo = [{{ gain = "1 Gold, -D3 Fame" }}]')
    await _every_form_opens_as_the_rule_is(club, "Rule 1")


@pytest.mark.parametrize(
    ("buttons", "answers", "saying"),
    [
        (
            ["Add an outcome", "Gain"],
            {"gain": "5 Golf"},
            "How much: There is no resource called “Golf”. Did you",
        ),
        (["Add an outcome", "Lose"], {"lose": "-5"}, "How much: Give what is lost without a minus."),
        (["Add an outcome", "Set"], {"figure": ["Gold"], "to": "lots"}, "Number: I cannot read “lots”."),
        (
            ["Add an outcome", "Show a message"],
            {"show": "x" * 301},
            "Message: What a rule shows has from 1 to 300",
        ),
        (
            ["Add a condition", "A figure"],
            {"figure": ["Gold"], "number": "1.5"},
            "Number: I cannot read “1.5”.",
        ),
        (["Add a condition", "A figure"], {"figure": ["Gold"]}, "Number: That comparison needs one."),
        (
            ["Add a condition", "A figure"],
            {"figure": ["Gold"], "comparison": ["More than its opponent's"], "of": ["Every gang"]},
            "True of: That differs each time",
        ),
        (
            ["Limit when"],
            {"every": "0"},
            "Only every so many battles: “0” is not a whole number from 1 to 1,000.",
        ),
        (
            ["Change a part", "Name and moment"],
            {"name": "other"},
            "Name: There is a rule called Other already.",
        ),
        (["Change a part", "Scale or cap outcome 1"], {"for_every": "5"}, "For each of its: Name a figure"),
    ],
)
async def test_a_mistake_names_its_box_and_the_form_keeps_its_answers(league, buttons, answers, saying):
    pay = 'when = "result"\ndo = [{ gain = "1 Gold" }]'
    club = await league(pay, f'name = "Other"\n{pay}', start=False)
    writer = await Writer(club).opens("rule 1")
    await writer.form(*buttons)
    refusal = await writer.sends(**answers)
    assert saying in refusal and refusal.buttons == ["Back to the form", "Back to the rule"]
    again = await writer.form("Back to the form")
    kept = {c["component"].get("value") for c in again.form["components"]} | ticked(again)
    assert all((given[0] if isinstance(given, list) else given) in kept for given in answers.values())


async def test_a_rule_is_changed_renamed_moved_and_removed_where_it_opens(league):
    club = await league(
        'name = "Wages"\nwhen = "week closes"\ndo = [{ gain = "5 Gold" }]',
        'name = "Tax"\nwhen = "week closes"\nif = [{ figure = "week", is = 9 }]\ndo = [{ set = "Gold", to = 0 }]',
    )
    writer = await Writer(club).starts("Change: Tax", "")
    assert "Confirm" not in writer.screen.buttons
    await writer.taps("Change a part", "Take some out", parts=["Condition 1: it is week 9"])
    preview = await writer.taps("Change a part", "Name and moment", name="Tithe")
    assert "Change Tax?" in preview and "Was: At the end of each week, if it is week 9" in preview
    await writer.taps("Confirm")
    await club.advance()
    assert await column(club, "gold") == [0, 0, 0]
    await writer.opens("Tithe")
    assert "1. Tithe\n2. Wages" in await writer.taps("Move", before=["Wages"])
    await club.advance()
    assert await column(club, "gold") == [5, 5, 5]
    assert [rule["name"] for rule in await exported(club)] == ["Tithe", "Wages"]
    listing = (await club.stranger.does("house-rule list")).text
    assert listing.index("Tithe") < listing.index("Wages")
    await club.arbitrator.confirms("arbitrator undo", reason="A slip")
    await club.arbitrator.confirms("arbitrator undo", reason="A slip")
    assert [rule["name"] for rule in await exported(club)] == ["Wages", "Tithe"]
    await writer.opens("Tithe")
    await writer.taps("Remove", "Confirm")
    assert [rule["name"] for rule in await exported(club)] == ["Wages"]


async def test_a_part_that_stops_fitting_is_named_and_can_be_mended(league):
    club = await league()
    writer = await Writer(club).starts(RESULT)
    await writer.taps("The winner", "Gain", gain="1", resource=["Fame"])
    stuck = await writer.taps("Change a part", "Name and moment", when=[CLOSE])
    assert "Who it is for: There is no winner" in stuck and "Confirm" not in stuck.buttons
    await writer.taps("Who it is for", "Each gang")
    await club.arbitrator.does("house-rule remove", name="Fame")
    assert "Outcome 1: There is no resource called “fame”" in await writer.taps("Confirm")
    await writer.taps("Outcome 1", gain="2")
    assert "each gang gains 2 Gold" in await writer.taps("Confirm")


async def test_a_draft_never_overwrites_a_rule_that_took_its_name_or_loses_a_mark_that_is_needed(league):
    club = await league('name = "Hunt"\nwhen = "week closes"\ndo = [{ mark = "Seen" }, { gain = "1 Gold" }]')
    first, second = [await Writer(club).starts(CLOSE, "Toll") for _ in range(2)]
    for writer in (first, second):
        await writer.taps("Each gang", "Gain", gain="1")
        await writer.taps("Add a condition", "A mark", mark=["Seen"])
    await first.taps("Confirm")
    assert "There is a rule called Toll already." in await second.taps("Confirm")
    await first.opens("Hunt")
    assert "Toll needs its mark" in await first.taps(
        "Change a part", "Take some out", parts=["Outcome 1: is marked Seen"]
    )
