"""Festering Injuries: in Damnation a wound may become a mutation, and too many make a Chaos Spawn."""

from rules.core.base.tables import Article, Row, load_toml
from rules.core.base.text import aside, command, counted, listed, strong
from rules.core.campaign.amounts.named import number_of, quoting
from rules.core.campaign.gangs import gang_of
from rules.core.campaign.house.orphans import ORPHANS
from rules.core.campaign.sides.ascendancy import holder
from rules.core.campaign.sides.roll import book_result
from rules.core.engine.asking import forbid
from rules.core.engine.decisions import AT_RANDOM, Decision, drop_decisions, topic
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle
from rules.necromunda.battle.experience import BONUS_XP
from rules.necromunda.battle.injuries import (
    INJURY_REMINDERS,
    OTHER_INJURIES,
    REPLACE_INJURY,
    after_card_changes,
    take_effect,
)
from rules.necromunda.fighters import records
from rules.necromunda.fighters.fates import leave_roster
from rules.necromunda.fighters.harm import Harm, current_battle
from rules.necromunda.fighters.injury_table import BY_NAME
from rules.necromunda.fighters.records import SPAWN, Fighter, Injury, Item, roster
from rules.necromunda.fighters.roster import PROFILE_CHANGED
from rules.necromunda.outlaws import is_chaos_cult
from rules.necromunda.trade.buying import CHECK_CARRYING
from rules.necromunda.trade.recruits import free_recruit
from rules.uprising.allegiance import check_loyalty
from rules.uprising.settings import CHAOS, UPRISING_BOOKS, in_damnation

_TABLE = load_toml(__package__, "mutations")
MUTATION_FOR: dict[str, str] = {row["injury"]: mutation for mutation, row in _TABLE.items()}
MUTATIONS: dict[str, str] = {mutation: row["text"] for mutation, row in _TABLE.items()}
ARTICLE = Article(
    "Festering Injuries",
    (
        quoting(
            "In Damnation, each injury below rolls a D6. On <Festering needs> or more, the mutation takes its place."
        ),
        quoting(
            "+<Festering Chaos gang bonus> if a Chaos gang did it, +<Festering Ascendancy bonus> if Chaos held "
            "Ascendancy that week, +<Festering Starving bonus> if the fighter is Starving."
        ),
        "For one that they already have, pick another. With as many as their Toughness, they become a Chaos Spawn.",
        "",
        *(f"{strong(f'{injury} → {name}:')} {MUTATIONS[name]}" for injury, name in MUTATION_FOR.items()),
    ),
)


def mutations_of(turn: Turn, fighter: Fighter) -> list[str]:
    return [injury.name for injury in records.injuries(turn, fighter) if injury.mutation]


@UPRISING_BOOKS.on(ORPHANS)
def unknown_mutations(turn: Turn) -> list[str]:
    unknown = (m.name for m in turn.state.where(Injury, "mutation", True) if m.name not in MUTATIONS)
    return [f"{name} would be a mutation" for name in unknown]


@UPRISING_BOOKS.provides(REPLACE_INJURY)
def festers(turn: Turn, fighter: Fighter, injury: str, harm: Harm) -> bool:
    week = harm.week(turn)
    if injury not in MUTATION_FOR or not in_damnation(turn, week):
        return False
    by_chaos = bool(harm.by) and all(_is_chaos(turn, gang) for gang in harm.by)
    for_chaos = number_of(turn, "Festering Chaos gang bonus")
    causes = {
        "a Chaos gang did it": by_chaos * for_chaos,
        "Chaos holds Ascendancy": _for_ascendancy(turn, week),
        "Starving": fighter.starving * number_of(turn, "Festering Starving bonus"),
    }
    rotting = book_result(turn, harm.battle) == "Rotting Meat"
    roll = turn.dice.roll("2D6kh1" if rotting else "D6")
    total = roll.total + sum(causes.values())
    working = [f"Rotting Meat, {roll}" if rotting else str(roll)]
    working += [f"+{bonus} {cause}" for cause, bonus in causes.items() if bonus]
    needs = number_of(turn, "Festering needs")
    others = [gang for gang in harm.by if not _is_chaos(turn, gang)]
    if total < needs <= total + for_chaos and 0 < len(others) < len(harm.by):
        turn.reply.say(
            f"Festering: {strong(total)}, or {total + for_chaos} if a Chaos gang did it. {aside('; '.join(working))}"
        )
        question = (
            f"Who gave {fighter.name} that injury? If it was a Chaos gang, {injury} becomes a mutation."
        )
        facts = {"fighter": fighter.id, "injury": injury, **harm.as_data()}
        culprit.put(turn, fighter.gang, question, default=str(others[0]), before_battle=True, **facts)
        return True
    outcome = "so it is a mutation instead" if total >= needs else f"short of {needs}"
    turn.reply.say(f"Festering: {strong(total)}, {outcome}. {aside('; '.join(working))}")
    if total >= needs:
        _fester(turn, fighter, injury)
    return total >= needs


def _for_ascendancy(turn: Turn, week: int) -> int:
    return number_of(turn, "Festering Ascendancy bonus") if holder(turn, week) == CHAOS else 0


def _is_chaos(turn: Turn, gang: int) -> bool:
    return turn.gang(gang).allegiance == CHAOS


def _culprits(turn: Turn, decision: Decision) -> dict[str, str]:
    """The suspects, up to five of Chaos and five others. Only that difference matters."""
    suspects = decision.data["by"]
    chaos = [gang for gang in suspects if _is_chaos(turn, gang)]
    others = [gang for gang in suspects if gang not in chaos]
    return {str(gang): f"{turn.gang(gang).name} did it" for gang in (*chaos[:5], *others[:5])}


@topic("Festering culprit", _culprits)
def culprit(turn: Turn, decision: Decision, choice: str) -> None:
    fighter = turn.state.get(Fighter, decision.data["fighter"])
    injury = decision.data["injury"]
    if fighter is None or fighter.fate != "alive":
        return
    if choice and _is_chaos(turn, int(choice)):
        _fester(turn, fighter, injury)
    else:
        turn.reply.say(f"{strong(fighter.name)}: {strong(injury)}")
        take_effect(turn, fighter, BY_NAME[injury], Harm.from_data(turn, decision.data))


def _fester(turn: Turn, fighter: Fighter, injury: str) -> None:
    if (mutation := MUTATION_FOR[injury]) not in mutations_of(turn, fighter):
        mutate(turn, fighter, mutation)
    else:
        question = f"{fighter.name} already has {mutation}. Choose another."
        other_mutation.put(turn, fighter.gang, question, default=AT_RANDOM, about=fighter)


def mutate(turn: Turn, fighter: Fighter, mutation: str) -> None:
    steps = records.within_limits(turn, fighter, {"M": -1}) if mutation == "Warped Limbs" else {}
    turn.add(Injury(id=0, fighter=fighter.id, name=mutation, mutation=True, steps=steps))
    turn.reply.say(f"{fighter.name} gains {strong(mutation)}. {MUTATIONS[mutation]}")
    armour = [item for item in records.kit(turn, fighter) if item.armour]
    if mutation == "Crooked Body" and armour:
        turn.reply.say(f"To the Stash: {listed(turn.set(item, fighter=None).name for item in armour)}.")
    after_card_changes(turn, fighter)


def _other_mutations(turn: Turn, decision: Decision) -> dict[str, str]:
    has = mutations_of(turn, turn.state.one(Fighter, decision.subject))
    return {mutation: mutation for mutation in MUTATIONS if mutation not in has}


@topic("mutation", _other_mutations)
def other_mutation(turn: Turn, decision: Decision, choice: str) -> None:
    if choice:
        mutate(turn, turn.state.one(Fighter, decision.subject), choice)


@UPRISING_BOOKS.on(PROFILE_CHANGED)
def check_for_spawn(turn: Turn, fighter: Fighter) -> None:
    mutations = len(mutations_of(turn, fighter))
    toughness = records.current(turn, fighter, "T")
    if not mutations or fighter.fate != "alive":
        return
    if toughness is None:
        if not ask_toughness.open_for(turn, fighter.gang, fighter):
            question = (
                f"What is {fighter.name}'s Toughness now? With that many mutations they become a Chaos Spawn."
            )
            ask_toughness.put(turn, fighter.gang, question, default="", about=fighter)
        return
    drop_decisions(turn, lambda d: d.topic == ask_toughness.name and d.subject == fighter.id)
    if mutations >= toughness:
        _become_spawn(turn, fighter, f"{counted(mutations, 'mutation')} at Toughness {toughness}")


@topic("Toughness", lambda *_: {str(toughness): f"Toughness {toughness}" for toughness in range(1, 7)})
def ask_toughness(turn: Turn, decision: Decision, choice: str) -> None:
    if choice:
        fighter = records.set_current(turn, turn.state.one(Fighter, decision.subject), {"T": int(choice)})
        mutations = counted(len(mutations_of(turn, fighter)), "mutation")
        turn.reply.say(f"{fighter.name} has Toughness {choice}, and {mutations}.")
        check_for_spawn(turn, fighter)


def _become_spawn(turn: Turn, fighter: Fighter, why: str) -> None:
    gang = turn.gang(fighter.gang)
    turn.reply.say(f"{strong(f'{fighter.name} becomes a Chaos Spawn')}, with {why}, and leaves the roster.")
    leave_roster(turn, fighter, "spawn", "lost")
    if is_chaos_cult(gang):
        question = f"{gang.name} may keep the Spawn that was {fighter.name}."
        keep_spawn.put(turn, gang.id, question, default="no")
    check_loyalty(turn, fighter)


@topic("Spawn", lambda *_: {"yes": "Keep the Spawn", "no": "Let the Spawn go"})
def keep_spawn(turn: Turn, decision: Decision, choice: str) -> None:
    if choice == "yes":
        free_recruit(turn, turn.gang(decision.gang), SPAWN, SPAWN)


@UPRISING_BOOKS.on(CHECK_CARRYING)
def may_carry(turn: Turn, fighter: Fighter, item: Item) -> None:
    if item.armour and "Crooked Body" in mutations_of(turn, fighter):
        forbid(turn, f"{fighter.name} has a Crooked Body, and can wear no armour.")


@UPRISING_BOOKS.provides(BONUS_XP)
def bonus_xp(turn: Turn, fighter: Fighter, deed: str) -> int:
    is_proud = deed == "leader" and "Hungering Pride" in mutations_of(turn, fighter)
    return number_of(turn, "Hungering Pride XP") if is_proud else 0


def mutation_notes(turn: Turn, fighter: Fighter) -> list[str]:
    return [f"{strong(f'{mutation}:')} {MUTATIONS[mutation]}" for mutation in mutations_of(turn, fighter)]


def _reminders(turn: Turn, week: int, battle: Battle | None, injury: str | None = None) -> list[str]:
    """Tell a player with no roster here to roll for Festering: for one injury, or for any if none is given."""
    if not in_damnation(turn, week) or injury not in (None, *MUTATION_FOR):
        return []
    what = f"this is {MUTATION_FOR[injury]}" if injury else "a result of 43 to 53 is a mutation"
    needs = number_of(turn, "Festering needs") - _for_ascendancy(turn, week)
    for_chaos = number_of(turn, "Festering Chaos gang bonus")
    starving = number_of(turn, "Festering Starving bonus")
    die = (
        "the higher of two D6 (Rotting Meat) of" if book_result(turn, battle) == "Rotting Meat" else "a D6 of"
    )
    return [
        f"{strong('Festering:')} on {die} {needs} or more, {what} instead. Add {for_chaos} if a Chaos gang did it, "
        f"and {starving} if the fighter is Starving. See {command('rule')} Festering Injuries."
    ]


def reminders(turn: Turn, week: int) -> list[str]:
    return _reminders(turn, week, turn.state.get(Battle, turn.current_step.battle))


def remind_after_roll(turn: Turn, row: Row) -> None:
    """A free roll is taken to be for the battle that its roller is in, if any."""
    if turn.campaign.week:
        own = gang_of(turn, turn.asker.player)
        battle = current_battle(turn, own.id) if own else None
        turn.reply.show(*_reminders(turn, Harm(battle).week(turn), battle, row.name))


def show_mutants(turn: Turn, battle: Battle) -> None:
    if battle.status != "started":
        return
    fighters = (f for gang in battle.gangs for f in roster(turn, gang) if f.available)
    if mutants := [f"{f.name} ({', '.join(has)})" for f in fighters if (has := mutations_of(turn, f))]:
        where = f"Each is on {command('fighter show')}."
        turn.reply.show("", f"{strong('Mutations:')} {listed(mutants)}. {where}")


UPRISING_BOOKS.set(OTHER_INJURIES, dict.fromkeys(MUTATIONS, mutate))
UPRISING_BOOKS.add(INJURY_REMINDERS, reminders)
