"""What a builder has yet to be told: the gang as it is here, less what has been entered there.

Both are counts of facts, such as a fighter's XP or an item in the Stash. The list to enter is their difference,
and is never stored. So any change to a gang shows in the list, and taking back an entered change lists its reverse.
"""

from collections import Counter
from collections.abc import Mapping

from rules.core.campaign.income import RESOURCES, Resource
from rules.core.campaign.table.points import POINTS, SCORING
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.necromunda.basics import CREDITS
from rules.necromunda.books import STRUCTURES, Books, Gift
from rules.necromunda.fighters import records
from rules.necromunda.fighters.records import Fighter
from rules.necromunda.outlaws import OUTLAW, is_outlaw
from rules.necromunda.trade.allowances import Allowance, allowances, purpose
from rules.territories.territories import territories_of

Facts = Mapping[str, int]
"""Each key is "what|whose|name". Keys are stored, so their words must last."""
XP = "xp"
TYPE = "type"
FATE = "fate"
INJURY = "injury"
RECOVERY = "recovery"
MONEY = "credits"
STASH = "stash"
GIFT = "gift"
ALLOWANCE = "allowance"
RESOURCE = "resource"
TERRITORY = "territory"
STRUCTURE = "structure"
SIDE = "side"
CAPTIVE = "captive"
CRITICAL = "critical"
STARVING = "starving"
CONVALESCENCE = "convalescence"
KIT = "kit"
ADVANCEMENT = "advancement"


def fact(what: str, whose: int = 0, name: str = "") -> str:
    """A fact's key. `whose` is a fighter's id, the gang's id for a resource, or the last week of an allowance."""
    return f"{what}|{whose}|{name}"


def parts(key: str) -> tuple[str, int, str]:
    what, _, rest = key.partition("|")
    whose, _, name = rest.partition("|")
    return what, int(whose) if whose.isdecimal() and len(whose) < 12 else 0, name


def allowance_fact(turn: Turn, allowance: Allowance) -> str:
    return fact(ALLOWANCE, allowance.last_week, f"{purpose(turn, allowance)} ({allowance.source})")


def unspent(turn: Turn, gang: Gang) -> Counter[str]:
    facts: Counter[str] = Counter()
    for allowance in allowances(turn, gang.id):
        facts[allowance_fact(turn, allowance)] += allowance.credits
    return facts


def _of_fighter(turn: Turn, fighter: Fighter) -> Counter[str]:
    states = {
        CAPTIVE: fighter.captivity,
        CRITICAL: fighter.critical,
        RECOVERY: fighter.recovery,
        CONVALESCENCE: fighter.convalescence,
        STARVING: fighter.starving,
    }
    facts = Counter({fact(TYPE, fighter.id, fighter.type): 1, fact(XP, fighter.id): fighter.xp})
    facts.update(fact(KIT, fighter.id, item.name) for item in records.kit(turn, fighter))
    facts.update(fact(ADVANCEMENT, fighter.id, one.name) for one in records.advancements(turn, fighter))
    facts.update(fact(INJURY, fighter.id, injury.name) for injury in records.injuries(turn, fighter))
    facts.update(fact(what, fighter.id) for what, state in states.items() if state)
    if fighter.fate != "alive":
        facts[fact(FATE, fighter.id, fighter.fate)] = 1
    return facts


def is_the_clubs_points(turn: Turn, resource: Resource) -> bool:
    """A builder has no place for them."""
    return resource.key == POINTS and turn.rules[SCORING] is not None


def facts_of(turn: Turn, gang: Gang) -> Counter[str]:
    """All that the campaign knows of a gang and that belongs on its builder's page."""
    gang = turn.latest(gang)
    facts = Counter({fact(MONEY): CREDITS.held(turn.state, gang)})
    for resource in turn.rules[RESOURCES]:
        if resource.key != CREDITS.key and not is_the_clubs_points(turn, resource):
            # A builder that has been told nothing has what every gang starts with.
            facts[fact(RESOURCE, gang.id, resource.key)] = resource.held(turn.state, gang) - resource.start
    facts.update(fact(TERRITORY, name=territory.title) for territory in territories_of(turn, gang.id))
    facts.update(fact(STRUCTURE, name=name) for name in STRUCTURES(turn, gang))
    for side in filter(None, (gang.allegiance, OUTLAW if is_outlaw(turn, gang) else None)):
        facts[fact(SIDE, name=side)] = 1
    facts.update(unspent(turn, gang))
    facts.update(fact(STASH, name=item.name) for item in records.stash(turn, gang.id))
    facts.update(fact(GIFT, name=gift.name) for gift in turn.state.where(Gift, "gang", gang.id))
    for fighter in records.everyone(turn, gang.id):
        facts.update(_of_fighter(turn, fighter))
    return facts


def less(facts: Facts, others: Facts) -> dict[str, int]:
    return {key: left for key in {**facts, **others} if (left := facts.get(key, 0) - others.get(key, 0))}


def dealt(turn: Turn, gang: Gang) -> dict[str, int]:
    """What the campaign has given a gang that has just joined, beyond what every gang starts with."""
    start = next((resource.start for resource in turn.rules[RESOURCES] if resource.key == CREDITS.key), 0)
    return less(facts_of(turn, gang), {fact(MONEY): start})


def _still_matters(turn: Turn, books: Books, waiting: Facts, key: str) -> bool:
    what, whose, name = parts(key)
    if what == ALLOWANCE:
        return whose >= turn.campaign.week
    if what == RESOURCE:
        return any(resource.key == name for resource in turn.rules[RESOURCES])
    if what in (TYPE, FATE):
        # A Hired Gun may come and go before the builder is told.
        came = waiting.get(fact(TYPE, whose, records.HIRED_GUN), 0) > 0
        went = waiting.get(fact(FATE, whose, "retired"), 0) > 0
        return not (came and went)
    if what in (KIT, ADVANCEMENT, SIDE) and not books.exact:
        return False
    if what in (KIT, ADVANCEMENT, CRITICAL):
        fighter = turn.state.get(Fighter, whose)
        return fighter is not None and fighter.fate == "alive"
    return True


def to_enter(turn: Turn, gang: Gang) -> dict[str, int]:
    """What the gang's builder has yet to be told."""
    books = turn.state.get(Books, gang.id)
    if not (books and books.builder):
        return {}
    waiting = less(facts_of(turn, gang), books.entered)
    return {key: number for key, number in waiting.items() if _still_matters(turn, books, waiting, key)}


def mark_entered(turn: Turn, gang: Gang, facts: Facts) -> None:
    """Record facts as entered in the builder. Each is its own effect, so that entries can be undone in any order."""
    books = turn.state.one(Books, gang.id)
    for key, number in facts.items():
        turn.count(books, "entered", number, key)


def keep_in(turn: Turn, gang: Gang, builder: str, waiting: Facts) -> None:
    """Have a builder keep a gang's books. Every fact counts as entered there, except those that are `waiting`."""
    entered = less(facts_of(turn, gang), waiting)
    if books := turn.state.get(Books, gang.id):
        mark_entered(turn, gang, less(entered, turn.set(books, builder=builder, exact=True).entered))
    else:
        turn.add(Books(id=gang.id, builder=builder, entered=entered, exact=True))
