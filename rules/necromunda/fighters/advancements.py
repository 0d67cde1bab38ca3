"""Spending XP. Gangers roll for their Advancement; everyone else chooses."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.core.base.names import find, fold, lookup, new_name
from rules.core.base.refusals import Refusal
from rules.core.base.tables import Table
from rules.core.base.text import aside, command, listed, strong
from rules.core.campaign.amounts.in_tables import quoting_table
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.gangs import Name
from rules.core.campaign.house.rewording import house_wording, told_instead
from rules.core.engine.actions import action
from rules.core.engine.asking import ask, forbid
from rules.core.engine.decisions import AT_RANDOM, Decision, topic
from rules.core.engine.points import Value
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.act_dice import dice_of
from rules.core.ledger.records import Gang
from rules.necromunda.basics import BOOKKEEPING, NECROMUNDA_2023
from rules.necromunda.books import builder_of, require_books_here
from rules.necromunda.fighters import records
from rules.necromunda.fighters.own_advancements import (
    AdvancementRule,
    books_stands,
    is_open_to,
    own_advancements,
)
from rules.necromunda.fighters.records import CHAMPION, CHARACTERISTICS, GANGER, SPECIALIST, TYPES, Fighter
from rules.necromunda.fighters.roster import STARTING_XP, summary
from rules.necromunda.switches.rulings import ADVANCEMENTS

MOST_BUTTONS = 20
GANGER_XP = "Ganger Advancement XP"
GANGER_ADVANCEMENTS = quoting_table(Table.load(__package__, "ganger_advancements"), NECROMUNDA_2023)


@dataclass(frozen=True)
class Option:
    """An Advancement that can be taken. In 2023 it is priced by named amounts, such as "Strength XP"."""

    name: str
    cost: int | None = None
    """What it adds to the fighter's cost, for an edition that works that out otherwise."""
    raises: str | None = None
    promotes: tuple[str, str] | None = None
    xp: int | None = None
    """What it takes, if it is a club's own."""


_BY_PRICE = ("Wil", "Int", "Ld", "Cl", "I", "M", "WS", "BS", "S", "T", "W", "A")
RAISE = {key: Option(CHARACTERISTICS[key].name, raises=key) for key in _BY_PRICE}
OPTIONS = (
    *RAISE.values(),
    Option("Random Primary skill"),
    Option("Chosen Primary skill"),
    Option("Random Secondary skill"),
    Option("Chosen Secondary skill"),
    Option("Random skill of any set"),
    Option("Promotion to Champion", promotes=(SPECIALIST, CHAMPION)),
)
_TO_SPECIALIST = Option("Promotion to Specialist", promotes=(GANGER, SPECIALIST))


def _may_raise(turn: Turn, fighter: Fighter, key: str) -> bool:
    most = CHARACTERISTICS[key].most_raised
    may_rise_again = most is None or records.steps_moved(turn, fighter)[key] < most
    return may_rise_again and bool(records.within_limits(turn, fighter, {key: 1}))


def as_option(own: AdvancementRule) -> Option:
    return Option(own.name, cost=own.value, raises=own.raises or None, xp=own.xp)


def _options(turn: Turn) -> list[Option]:
    """The club's own Advancements, and those of the book's that it plays with."""
    books = (option for option in OPTIONS if books_stands(turn, option.name, option.raises))
    return [*map(as_option, own_advancements(turn)), *books]


def rolls_to_advance(turn: Turn, fighter: Fighter) -> bool:
    """A Ganger's table has little but characteristics, so it is used only with all of the book's Advancements."""
    return fighter.type == GANGER and ADVANCEMENTS.of(turn.campaign) == "all"


def xp_for(turn: Turn, fighter: Fighter, option: Option) -> int:
    if option.xp is not None:
        return option.xp
    earlier = sum(option.raises in advancement.steps for advancement in records.advancements(turn, fighter))
    repeats = 0 if fighter.type in (records.JUVE, records.PROSPECT) else earlier
    return number_of(turn, f"{option.name} XP") + repeats * number_of(turn, "Repeat Advancement XP")


def open_to(turn: Turn, fighter: Fighter) -> list[Option]:
    barred = [as_option(own) for own in own_advancements(turn) if not is_open_to(turn, fighter, own)]
    return [
        option
        for option in _options(turn)
        if option not in barred
        and (option.raises is None or _may_raise(turn, fighter, option.raises))
        and (option.promotes is None or option.promotes[0] == fighter.type)
    ]


def add_advancement(turn: Turn, fighter: Fighter, option: Option, skill: str | None = None) -> None:
    name = f"{option.name} ({new_name(skill, (), 'skill')})" if skill and not option.raises else option.name
    steps = {option.raises: 1} if option.raises else {}
    cost = number_of(turn, f"{option.name} cost") if option.cost is None else option.cost
    turn.add(records.Advancement(id=0, fighter=fighter.id, name=name, steps=steps, cost=cost))
    gained = name
    if option.raises:
        raised = records.ANY_CHARACTERISTIC[option.raises]
        gained = f"{name} improves by 1" if name == raised else f"{name}, so {raised} improves by 1"
    if option.promotes:
        turn.set(fighter, type=option.promotes[1])
        gained += ", with a random Primary skill"
    turn.reply.say(f"{strong(fighter.name)}: {gained}. Cost +{cost}.")


def _gain(turn: Turn, fighter: Fighter, option: Option, skill: str | None = None) -> None:
    add_advancement(turn, fighter, option, skill)
    turn.reply.say(summary(turn, turn.latest(fighter)))


def _roll_for_ganger(turn: Turn, ganger: Fighter) -> None:
    roll, row = GANGER_ADVANCEMENTS.roll(turn.dice)
    if told_instead(turn, GANGER_ADVANCEMENTS, roll, ganger.name):
        return
    turn.reply.say(f"{strong(row.name)} {aside(roll)}", *house_wording(turn, GANGER_ADVANCEMENTS, roll.total))
    keys = [key for key, option in RAISE.items() if option.name in row.name.split(" or ")]
    if legal := [key for key in keys if _may_raise(turn, ganger, key)]:
        question = f"Which of {ganger.name}'s characteristics improves?"
        ganger_choice.put(turn, ganger.gang, question, default=AT_RANDOM, about=ganger, keys=legal)
        return
    if keys:
        turn.reply.say("Neither can improve, so it counts as a 12.")
    _gain(turn, ganger, _TO_SPECIALIST)


def _ganger_options(turn: Turn, decision: Decision) -> dict[str, str]:
    ganger = turn.state.one(Fighter, decision.subject)
    return {key: f"{ganger.name}: {RAISE[key].name}" for key in decision.data["keys"]}


@topic("Advancement", _ganger_options)
def ganger_choice(turn: Turn, decision: Decision, choice: str) -> None:
    _gain(turn, turn.state.one(Fighter, decision.subject), RAISE[choice])


def _spend_xp(turn: Turn, learner: Fighter, advancement: str | None, skill: str | None) -> None:
    if learner.type in records.NO_XP and (
        learner.type == records.VEHICLE or not STARTING_XP(turn, learner.type)
    ):
        raise Refusal(f"A {learner.type} gains no Advancements.")
    if ganger_choice.open_for(turn, learner.gang, learner):
        raise Refusal(f"{learner.name} has an Advancement waiting for your choice.")
    named = advancement and lookup(advancement, own_advancements(turn))
    is_for_gangers = bool(named and GANGER in named.types)
    if rolls_to_advance(turn, learner) and advancement and not is_for_gangers:
        forbid(
            turn,
            "A Ganger rolls for an Advancement and cannot choose one. Leave the advancement out.",
        )
    elif not (rolls_to_advance(turn, learner) or advancement):
        affordable = {
            f"{choice.name} ({xp} XP)": {"advancement": choice.name}
            for choice in open_to(turn, learner)
            if (xp := xp_for(turn, learner, choice)) <= learner.xp
        }
        question = "Choose an Advancement." if affordable else "That is not enough for any Advancement."
        if len(affordable) > MOST_BUTTONS:
            question += f" For any but these, name it in {command('fighter advance')}."
        answers = dict(list(affordable.items())[:MOST_BUTTONS])
        ask(turn, f"{learner.name} has {learner.xp} XP. {question}", answers=answers)
    by_key = {fold(option.raises): option for option in reversed(_options(turn)) if option.raises}
    option = None
    if advancement:
        every = [*_options(turn), *OPTIONS]
        by_name = {fold(known.name): known for known in reversed(every)}
        by_key = {fold(key): known for key, known in RAISE.items()} | by_key
        option = by_key.get(fold(advancement)) or find(advancement, by_name.values(), "Advancement")
    if option and option not in _options(turn):
        forbid(turn, f"House rule: {ADVANCEMENTS.values[ADVANCEMENTS.of(turn.campaign)]}")
    elif (
        option
        and (own := lookup(option.name, own_advancements(turn)))
        and learner.type not in (own.types or TYPES)
    ):
        forbid(turn, f"{own.name} is only for a {listed(own.types, 'or')}.")
    elif option and option not in open_to(turn, learner):
        at_best = f"{learner.name}'s {option.name} cannot improve any further."
        forbid(turn, at_best if option.raises else "Only a Specialist can be promoted to Champion.")
    if (xp := xp_for(turn, learner, option) if option else number_of(turn, GANGER_XP)) > learner.xp:
        forbid(turn, f"That takes {xp} XP, and {learner.name} has {learner.xp}.")
    turn.count(learner, "xp", -min(xp, max(0, learner.xp)))
    turn.reply.title = f"{learner.name} spends {xp} XP on an Advancement"
    if option:
        _gain(turn, learner, option, skill)
    else:
        _roll_for_ganger(turn, learner)


def _is_due_a_roll(turn: Turn, ganger: Fighter) -> bool:
    return ganger.xp >= number_of(turn, GANGER_XP) and not ganger_choice.open_for(turn, ganger.gang, ganger)


def _affordable(turn: Turn, fighter: Fighter) -> dict[str, str]:
    options = open_to(turn, fighter)
    rolled = {}
    if rolls_to_advance(turn, fighter):
        for_gangers = [as_option(own) for own in own_advancements(turn) if GANGER in own.types]
        options = [option for option in options if option in for_gangers]
        rolled = {"": "roll"} if _is_due_a_roll(turn, fighter) else {}
    prices = {option.name: xp_for(turn, fighter, option) for option in options}
    return rolled | {name: f"{name} ({xp} XP)" for name, xp in prices.items() if xp <= fighter.xp}


def _show_gangers_due(turn: Turn, gang: Gang) -> None:
    if builder_of(turn, gang.id):
        return
    for fighter in records.roster(turn, gang.id):
        if rolls_to_advance(turn, fighter) and fighter.with_gang and _is_due_a_roll(turn, fighter):
            turn.reply.show(f"{fighter.name} has {fighter.xp} XP, and must roll for an Advancement.")
            turn.reply.offer(f"Advance {fighter.name}", advance_fighter(fighter.id))


@dataclass(frozen=True)
class Advancing:
    """How XP turns into Advancements."""

    advance: Callable[[Turn, Fighter, str | None, str | None], None]
    """Gives a fighter the named Advancement, with any skill's name. With no name, it asks or rolls for one."""
    names: Callable[[Turn, Fighter], list[str]]
    """The names of the Advancements that a fighter could be given."""
    on_sale: Callable[[Turn, Fighter], dict[str, str]]
    """The labels of the Advancements that the shopping form offers, by name. An empty name means a roll."""
    remind: Callable[[Turn, Gang], None]


_SPENDING_XP = Advancing(
    _spend_xp, lambda turn, fighter: [o.name for o in open_to(turn, fighter)], _affordable, _show_gangers_due
)
ADVANCING = Value("the edition's rules for turning XP into Advancements", _SPENDING_XP)


@action("advance_fighter", "open", of=BOOKKEEPING, shown="receipt")
def advance_fighter(
    turn: Turn,
    fighter: Name,
    advancement: str | None = None,
    skill: str | None = None,
    gang: Name | None = None,
) -> None:
    learner, owner = records.own_fighter(turn, fighter, gang)
    require_books_here(turn, owner, "spend XP")
    records.require_with_gang(turn, learner)
    with dice_of(turn, f"advancing fighter {learner.id}"):
        turn.rules[ADVANCING].advance(turn, learner, advancement, skill)


def show_advancements_due(turn: Turn, gang: Gang) -> None:
    turn.rules[ADVANCING].remind(turn, gang)
