"""Starvation: feeding a gang before each battle of Damnation."""

from collections.abc import Iterator
from functools import partial

from rules.core.base.names import find, find_several, lookup
from rules.core.base.refusals import Refusal
from rules.core.base.report import Call, Offer, Question
from rules.core.base.tables import Article
from rules.core.base.text import command, counted, labelled, listed, quiet, strong
from rules.core.campaign.amounts.named import quoting
from rules.core.campaign.battles.results import BATTLE_OPENED, earlier_result, follow
from rules.core.campaign.battles.steps import BattleStep, carry_on
from rules.core.campaign.battles.taken.parts import do_parts
from rules.core.campaign.battles.taken.taking import as_first_found, in_hand
from rules.core.campaign.gangs import Name, acting_gang, active_gangs
from rules.core.campaign.income import pay
from rules.core.campaign.mending.reliance import RELIANCES, Reliance, battles_since
from rules.core.campaign.table.triumphs import DROPPED_TRIUMPHS
from rules.core.campaign.uses import use
from rules.core.engine.actions import action
from rules.core.engine.asking import forbid
from rules.core.engine.forms import fill
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.rewind import Rewind
from rules.core.ledger.journal import Entry
from rules.core.ledger.record import id_of
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.battle.crews import crew_of
from rules.necromunda.battle.injuries import BEFORE_INJURY
from rules.necromunda.fighters.harm import Harm, current_battle
from rules.necromunda.fighters.records import (
    Fighter,
    as_options,
    everyone,
    has_roster,
    names,
    people,
    value,
)
from rules.necromunda.fighters.roster import MOST_FIGHTERS
from rules.necromunda.fighters.totals import headcount
from rules.uprising.damnation.meals import (
    Meal,
    automatic_meal,
    entered_meal,
    is_fed,
    meat_to_eat,
    open_meal,
    owed_meals,
    previous_battle,
    ration_of_meat,
    require_starvation,
)
from rules.uprising.settings import MEAT, UPRISING_BOOKS, in_damnation

MOST_OWED_SHOWN = 3
STARVING = (
    "-1 Strength for Strength checks, unarmed attacks and Melee weapons. Activating with a Prone, Seriously Injured "
    "friend or foe in Charge range, they test Willpower: on a failure they Charge to Cannibalise, or get as near as "
    "they can. They Cannibalise in place of any Coup de Grace."
)
ARTICLE = Article(
    "Starvation",
    (
        quoting(
            "In Damnation, every fighter needs <Meat to feed a fighter> Meat before each battle: "
            f"{command('gang feed')}. Whoever goes without is Starving until they eat or Cannibalise. "
            "A gang that skips this is fed at its first injury or the result, as far as its Meat goes."
        ),
        f"{strong('Starving:')} {STARVING}",
        f"{strong('Cannibalise (Basic):')} in place of a Fight or Coup de Grace against a Prone, Seriously Injured "
        "fighter, who rolls a Lasting Injury. Lesson Learned counts as Out Cold. Captured, Critical Injury and "
        "Memorable Death take them Out of Action with no further roll; otherwise they stay, and can be fed on again. "
        f"Record it with {command('fighter cannibalise')}.",
        quoting(
            "Retiring a fighter or survivor gives <Meat for a fighter> Meat, and stashes their kit: "
            f"{command('fighter butcher')}."
        ),
    ),
)


def _feeding_left(turn: Turn, battle: Battle, gang: Gang) -> bool:
    return in_damnation(turn, battle.week) and not is_fed(turn, gang, battle)


def _may_change_meal(turn: Turn, battle: Battle, gang: Gang) -> bool:
    meal = open_meal(turn, gang, battle)
    return meal is not None and not meal.owed_from


def _owes_meal(turn: Turn, battle: Battle, gang: Gang) -> bool:
    meal = open_meal(turn, gang, battle)
    return meal is not None and meal.owed_from > 0


def show_owed_meals(turn: Turn, gang: Gang) -> None:
    for meal in owed_meals(turn, gang)[:MOST_OWED_SHOWN]:
        occasion = f"battle {meal.battle}" if meal.battle else "your battle"
        turn.reply.show("", f"To be in the running for Flesh Harvester, say how many ate before {occasion}.")
        turn.reply.offer(f"Meal for {occasion}", ration_gang(gang.id, meal.battle))


def name_those_who_owe(turn: Turn) -> None:
    owing = [gang.name for gang in active_gangs(turn) if owed_meals(turn, gang)]
    if owing and "Flesh Harvester" not in turn.rules[DROPPED_TRIUMPHS]:
        turn.reply.say(f"{listed(owing)} never said how many ate, so cannot win Flesh Harvester.")


def _last_in_line(turn: Turn, gang: Gang, battle: Battle | None) -> list[Fighter]:
    """The fighters for whom there is no Meat.

    The crew eats first, then the other fit fighters, then the rest, with the most valuable first in each
    group.
    """
    crew = crew_of(turn, battle, gang.id).fighters if battle else ()
    queue = sorted(people(turn, gang.id), key=lambda f: (f.id not in crew, not f.available, -value(turn, f)))
    return queue[meat_to_eat(turn, gang) // ration_of_meat(turn) :]


def _take_meat(turn: Turn, gang: Gang, battle: Battle | None, portions: int) -> None:
    if meal := open_meal(turn, gang, battle):
        turn.set(meal, portions=portions, owed_from=0)
    else:
        use(turn, gang.id, "meal", previous_battle(turn, gang, battle))
    pay(turn, gang, MEAT, portions - (meal.portions if meal else 0), "Feeding")


def _mark_starving(
    turn: Turn, gang: Gang, battle: Battle | None, mouths: list[Fighter], hungry: list[Fighter]
) -> None:
    gnawed = crew_of(turn, battle, gang.id).weakened if battle else ()
    due = {fighter.id: fighter in hungry for fighter in mouths}

    def mark(number: int) -> None:
        turn.set(turn.state.one(Fighter, number), starving=due[number] or number in gnawed)

    do_parts(turn, "meal", due, mark)


def _serve(turn: Turn, gang: Gang, battle: Battle | None, fed: int, hungry: int) -> Meal | None:
    portions = fed * ration_of_meat(turn)
    meat = MEAT.held(turn.state, gang)
    meal = open_meal(turn, gang, battle)
    if portions > (most := meat_to_eat(turn, gang, meal)):
        choosing = Offer(
            label="Choose who goes without", call=ration_gang(gang.id, id_of(battle)), weight="main"
        )
        raise Refusal(
            f"Feeding {counted(fed, 'fighter')} takes {portions} Meat, and {gang.name} has {most}.",
            f"Choose who goes without, or find Meat with {command('fighter butcher')} or {command('captive butcher')}.",
            offers=[turn.reply.if_refused or choosing],
        )
    _take_meat(turn, gang, battle, portions)
    if meal is None and in_hand() is None:
        # A meal that is taken as a step has Change Feed.
        after = previous_battle(turn, gang, battle)
        meal = turn.add(Meal(id=0, battle=None, gang=gang.id, portions=portions, entered_after=after))
    starving = f", and {hungry} will starve" if hungry else ""
    turn.reply.title = f"{gang.name} feeds {counted(fed, 'fighter')}{starving}"
    left = MEAT.held(turn.state, gang)
    turn.reply.say(f"Meat: {meat} → {strong(left)}" if left != meat else f"Meat: still {strong(left)}")
    return meal


def _feed_roster(
    turn: Turn, gang: Gang, battle: Battle | None, mouths: list[Fighter], hungry: list[Fighter]
) -> None:
    meal = open_meal(turn, gang, battle)
    if served := _serve(turn, gang, battle, fed=len(mouths) - len(hungry), hungry=len(hungry)):
        turn.set(served, mouths=tuple(f.id for f in mouths), without=tuple(f.id for f in hungry))
    changed = [f for f in mouths if meal is None or (f in hungry) != (f.id in meal.without)]
    _mark_starving(turn, gang, battle, changed, hungry)
    if hungry:
        turn.reply.say(labelled("Starving", f"{names(hungry)}."))
        turn.reply.show(quiet(STARVING))


def _feed_by_count(turn: Turn, gang: Gang, battle: Battle | None, fed: int) -> None:
    """With no roster, the player gives the number."""
    if not 0 <= fed <= MOST_FIGHTERS:
        raise Refusal(f"The number of fighters fed is from 0 to {MOST_FIGHTERS}.")
    _serve(turn, gang, battle, fed=fed, hungry=max(0, (headcount(turn, gang) or 0) - fed))
    turn.reply.show(f"Anyone who went without is Starving: {command('rule')} Starvation.")


def _ask_who_eats(turn: Turn, battle: Battle | None, gang: Gang, call: Call) -> None:
    """Ask who eats, in one form. It starts filled in with the automatic meal, or with what that would be."""
    meal = open_meal(turn, gang, battle)
    title = f"Feed {gang.name}"
    meat = meat_to_eat(turn, gang, meal)
    ration = ration_of_meat(turn)
    enough_for = meat // ration
    hint = f"{ration} Meat for each who eats. You have {meat}."
    at_table = meal.mouths if meal else as_first_found("mouths", [f.id for f in people(turn, gang.id)])
    mouths = [fighter for fighter in everyone(turn, gang.id) if fighter.id in at_table]
    if mouths:
        without = meal.without if meal else [fighter.id for fighter in _last_in_line(turn, gang, battle)]
        label = "Who goes without" + (
            f" (at least {len(mouths) - enough_for})" if len(mouths) > enough_for else ""
        )
        question = Question(
            key="without", label=label, hint=hint, options=as_options(mouths), picked=tuple(map(str, without))
        )
        unfed = fill(turn, title, call, question).ids("without")
        _feed_roster(turn, gang, battle, mouths, [fighter for fighter in mouths if fighter.id in unfed])
    else:
        heads = meal.portions // ration if meal and not meal.owed_from else headcount(turn, gang)
        usual = "" if heads is None else str(min(heads, enough_for))
        question = Question(key="fed", label="How many fighters eat", hint=hint, text=usual, required=True)
        fed = fill(turn, title, call, question).number("fed", MOST_FIGHTERS)
        _feed_by_count(turn, gang, battle, fed or 0)


def _serve_unasked(turn: Turn, battle: Battle | None, gang: Gang) -> None:
    """Feed a gang as far as its Meat goes. One whose size is unknown owes the meal."""
    if is_fed(turn, gang, battle):
        return
    heads = headcount(turn, gang)
    mouths = people(turn, gang.id)
    hungry = _last_in_line(turn, gang, battle)
    heads = len(mouths) if has_roster(turn, gang.id) else heads
    meat = meat_to_eat(turn, gang)
    fed = min(heads or 0, meat // ration_of_meat(turn))
    owed_from = meat if heads is None and meat >= ration_of_meat(turn) else 0
    portions = fed * ration_of_meat(turn)
    _take_meat(turn, gang, battle, portions)
    _mark_starving(turn, gang, battle, mouths, hungry)
    ids = {"mouths": tuple(f.id for f in mouths), "without": tuple(f.id for f in hungry)}
    turn.add(Meal(id=0, battle=id_of(battle), gang=gang.id, portions=portions, owed_from=owed_from, **ids))
    if owed_from:
        turn.reply.tell(
            gang, "has yet to say how many ate, in My turn. Until then it cannot win Flesh Harvester."
        )
        return
    more = ""
    if heads is not None and heads > fed:
        more = f" Starving: {names(hungry) or counted(heads - fed, 'fighter')}."
    turn.reply.tell(gang, f"ate {portions} Meat before the battle.{more}")


def feed_if_skipped(turn: Turn, battle: Battle | None, gang: Gang) -> None:
    """Feed a gang that skipped it before anything happens to it in a battle, since the meal came first."""
    if (
        battle
        and battle.status == "started"
        and gang.id in battle.gangs
        and _feeding_left(turn, battle, gang)
    ):
        with turn.step(f"meal {gang.id}", battle.id, inputs={"fed": True}):
            _serve_unasked(turn, battle, gang)


@UPRISING_BOOKS.on(BEFORE_INJURY)
def _feed_before_injury(turn: Turn, fighter: Fighter, harm: Harm) -> None:
    gang = turn.gang(fighter.gang)
    if harm.unreported and in_damnation(turn):
        with turn.outside_any_battle():
            _serve_unasked(turn, None, gang)
    feed_if_skipped(turn, harm.battle, gang)


@UPRISING_BOOKS.on(BATTLE_OPENED)
def _adopt_early_meals(turn: Turn, battle: Battle) -> None:
    """A meal that an injury brought on before its battle was entered belongs to the gang's next."""
    for gang in battle.gangs if in_damnation(turn, battle.week) else ():
        if meal := open_meal(turn, turn.gang(gang), None):
            with turn.step("early meal", battle.id):
                turn.set(meal, battle=battle.id)


def feed_the_unfed(turn: Turn, battle: Battle) -> None:
    """When a battle is reported, feed each gang that skipped feeding.

    A correction feeds afresh only if it changes the week or the gangs.
    """
    before = earlier_result(turn, battle)
    if before and (before.week, before.gangs) == (battle.week, battle.gangs):
        return
    for gang in dict.fromkeys([*battle.gangs, *(before or battle).gangs]):
        eats = gang in battle.gangs and in_damnation(turn, battle.week)
        serve = partial(_serve_unasked, turn, battle, turn.gang(gang))
        follow(turn, battle, f"meal {gang}", {"fed": True} if eats else None, serve)


def _start_feeding(turn: Turn, gang: Name | None, number: int | None = None) -> tuple[Gang, Battle | None]:
    """Who is to be fed, and for which battle if it has been started."""
    hungry = acting_gang(turn, gang)
    current = current_battle(turn, hungry.id)
    battle = current if current and current.status == "started" else None
    if number:
        battle = turn.state.one(Battle, number)
    require_starvation(turn, battle.week if battle else None)
    if battle and battle.status == "void":
        raise Refusal(f"Battle {battle.id} is void.")
    if is_fed(turn, hungry, battle) and not automatic_meal(turn, hungry, battle):
        occasion = f"battle {battle.id}" if battle else "its next battle"
        forbid(turn, f"{hungry.name} has been fed for {occasion} already.")
        # An Arbitrator is serving a second meal, and not changing the first.
        while first := entered_meal(turn, hungry, battle):
            turn.remove(first)
    if battle:
        carry_on(turn, battle, hungry)
    return hungry, battle


@action("feed_gang", of=UPRISING_BOOKS, shown="receipt")
def feed_gang(
    turn: Turn, without: str | None = None, fighters: int | None = None, gang: Name | None = None
) -> None:
    hungry, battle = _start_feeding(turn, gang)
    mouths = people(turn, hungry.id)
    if fighters is not None and mouths:
        raise Refusal(f"{hungry.name} has a roster, so name who goes without instead of giving a number.")
    with turn.step("feed", id_of(battle)):
        if without:
            named = find_several(without, ",;", lambda name: lookup(name, mouths))
            unfed = [find(n, mouths, "fighter to feed") if isinstance(n, str) else n for n in named]
            _feed_roster(turn, hungry, battle, mouths, [fighter for fighter in mouths if fighter in unfed])
        elif fighters is not None:
            _feed_by_count(turn, hungry, battle, fighters)
        elif has_roster(turn, hungry.id):
            _feed_roster(turn, hungry, battle, mouths, [])
        elif (heads := headcount(turn, hungry)) is not None:
            _feed_by_count(turn, hungry, battle, heads)
        else:
            _ask_who_eats(turn, battle, hungry, ration_gang(hungry.id, id_of(battle)))


@action("ration_gang", of=UPRISING_BOOKS, shown="receipt")
def ration_gang(turn: Turn, gang: int, battle: int | None = None) -> None:
    hungry, fought = _start_feeding(turn, gang, battle)
    _feed_by_form(turn, fought, hungry, ration_gang(gang, battle))


@UPRISING_BOOKS.on(RELIANCES)
def _fought_on_it(turn: Turn, rewind: Rewind, gang: Gang, act: Entry) -> Iterator[Reliance]:
    if act.action in (feed_gang.name, ration_gang.name):
        for battle in battles_since(turn, gang, act):
            yield Reliance(f"{gang.name} has fought battle {battle.id} on that meal.")


def _feed_by_form(turn: Turn, battle: Battle | None, gang: Gang, call: Call | None = None) -> None:
    """Feed a gang by form.

    A change to an automatic meal goes in that meal's step, so that a correction takes back both or neither.
    """
    changing = automatic_meal(turn, gang, battle)
    with turn.step(f"meal {gang.id}" if changing else "feed", id_of(battle)):
        _ask_who_eats(turn, battle, gang, call or turn.call)


FEED = BattleStep("feed", "Feed", _feed_by_form, _feeding_left, "either")
CHANGE_MEAL = BattleStep(
    "meal", "Change who ate", _feed_by_form, _may_change_meal, "either", optional=True, mends=True
)
OWED_MEAL = BattleStep(
    "owed meal", "Say how many ate", _feed_by_form, _owes_meal, "either", optional=True, mends=True
)


def starving_notes(turn: Turn, fighter: Fighter) -> list[str]:
    return [f"{strong('Starving:')} {STARVING}"] if fighter.starving and fighter.fate == "alive" else []


def show_starving(turn: Turn, battle: Battle) -> None:
    if battle.status != "started":
        return
    if hungry := [f for gang in battle.gangs for f in people(turn, gang) if f.starving]:
        turn.reply.show("", labelled("Starving", f"{names(hungry)}."), quiet(STARVING))
