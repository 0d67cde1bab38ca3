"""A form, a question or a button that is answered after what it showed has changed."""

import pytest

from tests.support.club import ticked
from tests.support.monkey import ARBITRATOR, OFFERED, Monkey
from tests.support.names import DOGS, HARVEST, SAINTS


@pytest.mark.discord
async def test_a_crew_form_is_never_taken_as_casualties(hive):
    await hive.begin()
    await hive.saints.enlists(Abel=("leader", 200), Bram=("ganger", 50))
    await hive.dogs.enlists(Vex=("leader", 200), Wren=("ganger", 50), Yarl=("ganger", 50))
    card = await hive.saints.does("battle start", opponent=DOGS, scenario="Our Own Game", stake="Nothing")
    form = await hive.dogs.press(card, "My turn")
    await hive.saints.press(hive.card(), "I won")
    form = await hive.dogs.sends_late(form, crew=["Vex", "Yarl"])
    assert "out" in form.asks and ticked(form) == {"Vex", "Yarl"}
    assert "XP for taking part: Vex and Yarl" in await hive.dogs.fill(form)


async def test_units_are_never_taken_as_the_characters_who_fell(server):
    await server.arbitrator.does("campaign create", name="Entara", system="entara")
    for player, name in ((server.order, "Defence Force"), (server.chaos, "Host")):
        await player.does("army join", name=name, faction="Squats")
        await player.does("character add", name=f"Lord of {name}", warlord=True)
    await server.arbitrator.does("story add", name="Nerve", who="everyone", text="Each unit tests.", needs=4)
    card = await server.order.does("mission start", opponent="Host")
    form = await server.chaos.press(card, "My turn")
    await server.order.press(card, "I won")
    form = await server.chaos.sends_late(form, units0=2)
    assert "units0" not in form.asks


async def test_the_second_of_two_phones_is_out_of_date(club):
    await club.order.enlists(**{f"Fighter {n}": ("ganger", 50) for n in range(1, 14)})
    await club.order.does("battle report", opponent=HARVEST, result="win")
    first, second = [await club.order.press(club.card(), "My turn") for _ in range(2)]
    await club.order.fill(first)
    assert "out" not in (await club.order.sends_late(second, out=["Fighter 2"])).asks
    assert "Iron Saints: XP and rewards" in club.card()


async def test_casualties_are_kept_when_the_roster_changes_under_the_form(rosters):
    await rosters.order.does(
        "battle report", opponent=HARVEST, result="win", scenario="Show of Force", attacked=True
    )
    form = await rosters.order.press(rosters.card(), "My turn")
    await rosters.order.does("fighter edit", fighter="Edda", name="Eda")
    form = await rosters.order.sends_late(form, shared0=["Cole: Out of Action"], xp="Abel: m", took_out=1)
    rosters.dice.load(6, 6)
    done = await rosters.order.fill(form)
    assert "Cole is dead" in done and "Abel +2 XP" in done


async def test_a_form_outlives_what_does_not_touch_it(rosters):
    await rosters.order.does(
        "battle report", opponent=HARVEST, result="win", scenario="Show of Force", attacked=True
    )
    form = await rosters.order.press(rosters.card(), "My turn")
    report = await rosters.free.press(await rosters.free("help"), "Report a battle")
    await rosters.chaos.press(rosters.card(), "Confirm")
    await rosters.stranger.does("gang join", name="Late Comers")
    assert "No new casualties" in await rosters.order.fill(form, took_out=0)
    assert not (await rosters.free.fill(report, opponent=[SAINTS], result=["Draw"])).stopped


async def test_rewards_that_were_asked_of_a_winner_are_not_taken_from_a_loser(rosters):
    await rosters.order.does("battle report", opponent=HARVEST, result="win")
    form = await rosters.order.takes("XP and rewards", rosters.card())
    await rosters.arbitrator.confirms("arbitrator correct", battle=1, reason="Wrong way round", result="loss")
    form = await rosters.order.sends_late(form, credits=500)
    assert "+500 credits" in await rosters.order.fill(form)


async def test_an_override_keeps_the_whole_of_a_form(rosters):
    await rosters.order.does(
        "battle report", opponent=HARVEST, result="win", scenario="Show of Force", attacked=True
    )
    await rosters.arbitrator.does("arbitrator appoint", member=rosters.order)
    form = await rosters.order.press(rosters.card(), "My turn")
    refusal = await rosters.order.fill(form, shared0=["Cole: Out of Action"], took_out=9)
    rosters.dice.always = 6
    assert "Cole: " in await rosters.order.press(refusal, "Override")


async def asked_which_battle(club):
    await club.order.does("battle report", opponent=HARVEST, result="win")
    await club.order.fill(await club.order.takes("Casualties", club.card()))
    return await club.order("fighter injure", fighter="Cole", faces="66")


@pytest.mark.discord
async def test_an_answer_about_one_battle_is_not_taken_for_the_next(rosters):
    asked = await asked_which_battle(rosters)
    await rosters.free.does("battle report", opponent=SAINTS, result="win")
    refusal = await rosters.order.refused_press(asked, "Battle 1", "out of date")
    assert "In battle 2" in await rosters.order.press(refusal, "Start again")


async def test_an_answer_outlives_what_does_not_touch_it(rosters):
    asked = await asked_which_battle(rosters)
    await rosters.free.does("battle report", opponent=HARVEST, result="win")
    assert "In battle 1" in await rosters.order.press(asked, "Battle 1")


async def test_an_override_is_of_the_rule_that_it_showed(rosters):
    await rosters.order.does("fighter xp", fighter="Abel", amount=2)
    refusal = await rosters.arbitrator("fighter advance", fighter="Abel", advancement="Wounds", gang=SAINTS)
    assert "Abel has 2" in refusal
    await rosters.order.does("fighter xp", fighter="Abel", amount=5)
    present = await rosters.arbitrator.refused_press(refusal, "Override", "out of date")
    assert "Abel has 7" in present
    assert "Overridden" in await rosters.arbitrator.press(present, "Override")


@pytest.mark.parametrize("played", [played for played in OFFERED if len(played) == 1], ids="+".join)
async def test_a_form_that_waits_through_other_play_counts_only_if_it_would_open_the_same(errors, played):
    monkey, sent = Monkey(None, f"late {played}", *played), 0
    await monkey.open()
    waiting = []
    for _ in range(150):
        person, call = await monkey.next_move()
        if form := (await monkey.ask(ARBITRATOR, call)).report.form:
            waiting.append(form)
        elif waiting and monkey.random.random() < 0.3:
            form, sent = waiting.pop(0), sent + 1
            present = (await monkey.ask(ARBITRATOR, form.call.model_copy(update={"seen": None}))).report.form
            outcome = await monkey.ask(ARBITRATOR, monkey.filled_in(form))
            assert not outcome.entry or asks_the_same(form, present), (form, present)
        await monkey.perform(person, call)
    assert sent
    monkey.verify()


def asks_the_same(form, other):
    def asked(form):
        return [(q.key, q.label, None if q.may_grow else q.options) for q in form.questions]

    return other is not None and (form.title, asked(form)) == (other.title, asked(other))


async def test_a_results_buttons_answer_only_the_result_that_they_showed(club):
    await club.order.does("battle start", opponent=HARVEST)
    await club.order.press(club.card(), "I won")
    await club.chaos.fills(club.card(), "Dispute", reason="We won")
    old = club.card()
    await club.chaos.press(old, "Withdraw dispute")
    await club.order.press(club.card(), "Retract")
    await club.order.press(club.card(), "Draw")
    await club.chaos.fills(club.card(), "Dispute", reason="We did win")
    stale = await club.message_with("Let it stand", old.ids["Let it stand"])
    present = await club.arbitrator.refused_press(stale, "Let it stand", "out of date")
    assert "drew" in present
    await club.order.refused_press(
        await club.message_with("Retract", old.ids["Retract"]), "Retract", "out of date"
    )
    assert "stands" in await club.arbitrator.press(present, "Let it stand")


async def test_a_dispute_is_of_the_result_that_its_form_was_opened_on(club):
    await club.order.does("battle start", opponent=HARVEST)
    await club.order.press(club.card(), "I won")
    form = await club.chaos.press(club.card(), "Dispute")
    await club.order.press(club.card(), "Retract")
    await club.order.press(club.card(), "I lost")
    assert "We won" in str((await club.chaos.sends_late(form, reason="We won")).form)


async def test_confirming_is_of_the_week_that_was_shown(club):
    await club.advance()
    old = await club.order.does("battle report", opponent=HARVEST, result="win")
    stale = await club.message_with("Confirm", old.ids["Confirm"])
    await club.order.press(old, "Move to week 1")
    assert "in week 1" in await club.chaos.refused_press(stale, "Confirm", "out of date")


async def test_an_override_names_every_rule_and_covers_none_that_came_later(rosters):
    await rosters.order.does("fighter xp", fighter="Abel", amount=2)
    refusal = await rosters.arbitrator("fighter advance", fighter="Abel", advancement="Promotion to Champion")
    assert "Only a Specialist" in refusal and "Abel has 2" in refusal
    await rosters.order.does("fighter xp", fighter="Abel", amount=5)
    present = await rosters.arbitrator.refused_press(refusal, "Override", "out of date")
    assert "Only a Specialist" in present and "Abel has 7" in present
    assert "Overridden: That takes 12 XP" in await rosters.arbitrator.press(present, "Override")


async def test_a_form_that_an_override_opened_covers_no_rule_that_came_later(rosters):
    await rosters.order.does("battle report", opponent=HARVEST, result="win")
    refusal = await rosters.arbitrator("battle step", step="Trade", gang=SAINTS)
    form = await rosters.arbitrator.press(refusal, "Override")
    await rosters.arbitrator.confirms("arbitrator retire", gang=SAINTS)
    present = await rosters.arbitrator.fill(form)
    assert "out of date" in present and "Iron Saints has retired" in present
    form = await rosters.arbitrator.press(present, "Back to the form")
    assert "can buy" in await rosters.arbitrator.fill(form)
