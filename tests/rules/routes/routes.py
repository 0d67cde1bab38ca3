"""The ways in which one fact can be told. To add a route, write a function and put it on its list.

The first of each list is the plain way, with which the others are compared.
"""

from dataclasses import replace
from functools import partial

from tests.rules.routes.stories import GANGS, RESULTS, Casualty, pairings
from tests.support.club import battle_in, labels_of

OPPOSITE = {"win": "loss", "loss": "win", "draw": "draw"}
RESULT_ROUTES = []
"""Each takes the table, a game and its stake, and gives the number of the battle that counts."""
CASUALTY_ROUTES = []
"""Each takes the table, a battle's number, a gang and its casualty, if any."""
TIMINGS = []
"""Each takes the table and a game, and says whether all of it is told only once its week has closed."""
SLIPS = []
"""Each takes the table, and does something that is then taken back."""
DEFAULT_ROUTES = []
"""Each takes the table and a gang, as a week opens."""


def route(routes):
    def add(function):
        routes.append(function)
        return function

    return add


async def _send(table, gang, verb, stake, **options):
    week = {"week": table.late_for} if table.late_for else {}
    stake = {"stake": stake or "Nothing"} if table.system.has_stakes else {}
    player = table.player(gang)
    return await player.does(f"{table.system.battle} {verb}", **stake, **week, **options)


async def _correct(table, battle, **changes):
    await table.club.arbitrator.confirms("arbitrator correct", battle=battle, reason="a slip", **changes)


def _wrong_result(table, game):
    return replace(game, result=table.chance.choice([r for r in RESULTS if r != game.result]))


@route(RESULT_ROUTES)
async def right_at_once(table, game, stake):
    card = await _send(
        table, game.gang, "report", stake, opponent=game.opponent, result=game.result, rematch=True
    )
    return battle_in(card)[1]


@route(RESULT_ROUTES)
async def by_the_opponent(table, game, stake):
    theirs = replace(game, gang=game.opponent, opponent=game.gang, result=OPPOSITE[game.result])
    return await right_at_once(table, theirs, stake)


@route(RESULT_ROUTES)
async def wrong_and_corrected(table, game, stake):
    battle = await right_at_once(table, _wrong_result(table, game), stake)
    await _correct(table, battle, result=game.result)
    return battle


@route(RESULT_ROUTES)
async def wrong_and_retracted(table, game, stake):
    battle = await right_at_once(table, _wrong_result(table, game), stake)
    await table.player(game.gang).press(table.club.card(battle), "Retract")
    return await right_at_once(table, game, stake)


@route(RESULT_ROUTES)
async def stake_added_later(table, game, stake):
    battle = await right_at_once(table, game, None)
    if stake:
        await _correct(table, battle, stake=stake)
    return battle


def _answers(form, casualty, took_out):
    """A casualty is ticked wherever the form offers it. Any required number but the enemy's casualties is 0."""
    labels = (casualty.fighter, f"{casualty.fighter}: Out of Action") if casualty else ()
    answers = {}
    for control in (label["component"] for label in form.form["components"]):
        key = control["custom_id"]
        options = [option["label"] for option in control.get("options", ())]
        if ticked := [option for option in options if option in labels[key != "out" :]]:
            answers[key] = ticked
        elif key == "took_out" and took_out is not None:
            answers[key] = took_out
        elif control.get("required") and not (options or control.get("value")):
            answers[key] = 0
    return answers


async def _submit(table, gang, reply, casualty=None):
    if reply.form:
        table.club.dice.load(*(casualty.faces if casualty else ()))
        reply = await table.player(gang).fill(reply, **_answers(reply, casualty, table.took_out.get(gang)))
        # They are left over if something else, such as a Territory, has laid that fighter up.
        table.club.dice.faces.clear()
    assert not reply.stopped, reply
    return reply


@route(CASUALTY_ROUTES)
async def by_my_turn(table, battle, gang, casualty):
    reply = table.club.card(battle)
    while "My turn" in reply.buttons:
        reply = await _submit(table, gang, await table.player(gang).press(reply, "My turn"), casualty)
        casualty = None


@route(CASUALTY_ROUTES)
async def by_commands(table, battle, gang, casualty):
    player = table.player(gang)
    await _submit(table, gang, await player("battle step", step="Casualties", battle=battle), casualty)
    await _submit(table, gang, await player("battle step", step="XP and rewards", battle=battle))


@route(CASUALTY_ROUTES)
async def wrong_and_mended(table, battle, gang, casualty):
    """The casualty is left out or, if there was none, one is made up. Taking harm away needs the opponent's leave."""
    player = table.player(gang)
    form = await player("battle step", step="Casualties", battle=battle)
    controls = (label["component"] for label in form.form["components"])
    offered = [
        option["label"]
        for control in controls
        if control["custom_id"] == "out"
        for option in control["options"]
    ]
    casualty = casualty if casualty and casualty.fighter in offered else None
    wrong = (
        None
        if casualty
        else Casualty(table.chance.choice(offered), table.chance.choice(table.system.injuries))
    )
    done = await _submit(table, gang, form, wrong)
    form = await player.press(done, "Change Casualties")
    table.club.dice.load(*(casualty.faces if casualty else ()))
    asked = await player.fill(form, out=[casualty.fighter] if casualty else [])
    if "Agree" in asked.buttons:
        asked = await table.club.arbitrator.press(asked, "Agree")
    assert not asked.stopped, asked
    await _submit(table, gang, await player("battle step", step="XP and rewards", battle=battle))


@route(CASUALTY_ROUTES)
async def after_the_week_closes(table, battle, gang, casualty):
    """Not for the gravest injuries. They raise a choice, which rightly stays open a week longer if it comes later."""
    tell = partial(by_my_turn, table, battle, gang, casualty)
    if casualty and casualty.faces[0] == 6:
        await tell()
    else:
        table.put_off.append(tell)


@route(TIMINGS)
def in_its_week(table, game):
    return False


@route(TIMINGS)
def reported_late(table, game):
    """Not with the gravest injuries, as for `after_the_week_closes`.

    Nor in Damnation, where a skipped meal goes by the roster and the Meat that there are at the report.
    """
    is_grave = any(casualty.faces[0] == 6 for casualty in game.casualties.values())
    is_missed = table.system.closes_on_wins and game.result != "draw"
    return table.system.has_weeks and table.system.first_week == 1 and not (is_grave or is_missed)


async def enter_ascendancy_roll(table, battle, game):
    player = table.player(game.gang)
    form = await player.press(table.club.card(battle), "Roll for Ascendancy")
    options = form.form["components"][0]["component"]["options"]
    assert not (await player.fill(form, rolled=[options[game.ascendancy_roll]["label"]])).stopped


async def buy_a_knife(table, gang):
    await table.player(gang).does("gang buy", item="Knife", price=5, source="trading-post")


@route(SLIPS)
async def no_slip(table):
    pass


async def _never_played(table):
    gang, opponent = table.chance.choice(pairings(table.chance))
    result = table.chance.choice(RESULTS)
    card = await _send(table, gang, "report", None, opponent=opponent, result=result, rematch=True)
    return table.player(gang), battle_in(card)[1]


@route(SLIPS)
async def reported_and_retracted(table):
    player, battle = await _never_played(table)
    retracted = await player.press(table.club.card(battle), "Retract")
    assert not retracted.stopped, retracted


@route(SLIPS)
async def two_voided_in_any_order(table):
    battles = [(await _never_played(table))[1] for _ in range(2)]
    for battle in table.chance.sample(battles, 2):
        await table.club.arbitrator.confirms("arbitrator void", battle=battle, reason="never played")


@route(SLIPS)
async def reported_and_undone(table):
    await _never_played(table)
    await table.club.arbitrator.confirms("arbitrator undo", reason="never played")


@route(SLIPS)
async def started_and_cancelled(table):
    """With the players' own dice, since a roll-off on one face would never end. Gangs call off one a night."""
    if table.system.has_fighters and table.told.count(started_and_cancelled.__name__) == 1:
        gang, opponent = table.chance.choice(pairings(table.chance))
        card = await _send(table, gang, "start", None, opponent=opponent, own_dice=True)
        player = table.player(gang)
        await player.press(await player.press(card, "Cancel"), "Confirm")


@route(SLIPS)
async def kit_added_and_undone(table):
    if table.system.has_fighters and table.system.gains_kit:
        player = table.player(table.chance.choice(GANGS))
        undone = await player.press(await player.does("gang kit", item="Knife", value=10), "Undo")
        if "Confirm" in undone.buttons:
            await player.press(undone, "Confirm")


@route(DEFAULT_ROUTES)
async def skipped(table, gang):
    pass


@route(DEFAULT_ROUTES)
async def usual_plan_taken_early(table, gang):
    player = table.player(gang)
    for announcement in [m for m in table.club.channel.history() if "Post-cycle" in labels_of(m)][-1:]:
        await player.press(await player.press(announcement, "Post-cycle"), "Go ahead")
