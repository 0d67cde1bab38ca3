"""The boons that a gang calls on before a battle: a Fighting Pit, a Toll Crossing, a Gambling Den or a club's own."""

from rules.core.base.names import new_name
from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.battles.steps import carry_on
from rules.core.campaign.calendar import is_side_week
from rules.core.campaign.income import gain, pay
from rules.core.campaign.members import name_with_gang
from rules.core.campaign.uses import times_used, use
from rules.core.engine.actions import STALE, action
from rules.core.engine.forms import fill
from rules.core.engine.screens import screen_of
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.dominion.boons.notes import CROSSING, has_boon
from rules.dominion.boons.own import boons_of, every_boon, guns_in_words
from rules.dominion.boons.records import Boon
from rules.dominion.points import DOMINION_BOOKS
from rules.dominion.takings import SUITS, NamedSuit, suit_of
from rules.necromunda.basics import CREDITS
from rules.necromunda.battle.crews import eligible, keep_out, members, note_for_the_table
from rules.necromunda.before_battle.hiring import take_on
from rules.necromunda.before_battle.shared import about_to_fight
from rules.necromunda.fighters.records import CHAMPION, LEADER
from rules.territories.territories import Territory

PIT = "Fighting Pit"
DEN = "Gambling Den"
TOLL = "Toll Crossing toll"
_OF_THE_BOOK = {PIT: Boon(hired_guns=("Hive Scum",) * 2), DEN: Boon(bars_an_enemy=True)}


def _unused(turn: Turn, battle: Battle, gang: Gang) -> list[tuple[str, Boon]]:
    """The boons that a gang can still use in this battle, each with its source.

    Each source is used once in a battle. A Gambling Den counts only for a Delaque gang.
    """
    book = [(name, boon) for name, boon in _OF_THE_BOOK.items() if has_boon(turn, gang, name, "table")]
    return [
        pair
        for pair in dict.fromkeys(book + boons_of(turn, gang))
        if not times_used(turn, gang.id, pair[0], battle.id)
    ]


def _toll_keeper(turn: Turn, battle: Battle) -> Gang | None:
    """The gang that can sell Priority for this battle: an Orlock gang that holds a Toll Crossing.

    There is none if a gang in the battle has that Priority already, by its own boon or by paying.
    """
    if is_side_week(turn, battle.week):
        return None
    for own in map(turn.gang, battle.gangs):
        if has_boon(turn, own, CROSSING, "table") or times_used(turn, own.id, CROSSING, battle.id):
            return None
    holders = (turn.gang(t.gang) for t in turn.state.where(Territory, "name", CROSSING) if t.gang)
    return next((holder for holder in holders if has_boon(turn, holder, CROSSING, "also")), None)


def offer_boons(turn: Turn, battle: Battle, gang: Gang) -> None:
    for source, boon in _unused(turn, battle, gang):
        whose = "" if source in _OF_THE_BOOK else f" ({source})"
        number = _numbered(turn).index((source, boon))
        if guns := boon.hired_guns:
            turn.reply.offer(guns_in_words(guns) + whose, call_on_the_pit(battle.id, gang.id, number), "main")
        if boon.bars_an_enemy:
            turn.reply.offer(f"Bar an enemy{whose}", bar_an_enemy(battle.id, gang.id, number), "main")
    if has_boon(turn, gang, DEN, "twist") or has_boon(turn, gang, "Gambling Empire", "twist"):
        turn.reply.offer(f"Suit: {suit_of(turn, gang)}", name_a_suit(battle.id, gang.id))
    if _toll_keeper(turn, battle):
        turn.reply.offer(f"Pay {number_of(turn, TOLL)} for Priority", pay_the_toll(battle.id, gang.id))


def _numbered(turn: Turn) -> list[tuple[str, Boon]]:
    return [*_OF_THE_BOOK.items(), *every_boon(turn)]


def _calling_on(turn: Turn, battle: Battle, gang: Gang, number: int) -> tuple[str, Boon]:
    known = _numbered(turn)
    if not 0 <= number < len(known):
        raise Refusal(STALE)
    source, boon = known[number]
    if (source, boon) not in _unused(turn, battle, gang):
        raise Refusal(f"{gang.name} has no use of that boon ({source}) left in battle {battle.id}.")
    turn.reply.title = f"Battle {battle.id}: {gang.name} calls on a boon ({source})"
    return source, boon


@action("call_on_the_pit", of=DOMINION_BOOKS)
def call_on_the_pit(turn: Turn, battle: int, gang: int, boon: int = 0) -> None:
    """Take on a boon's free Hired Guns. `boon` is a position in `_numbered`, where 0 is the Fighting Pit."""
    started, own = about_to_fight(turn, battle, gang)
    source, called = _calling_on(turn, started, own, boon)
    with turn.step("hired guns", battle):
        use(turn, gang, source, battle)
        for calling in called.hired_guns:
            take_on(turn, started, own, calling, number_of(turn, f"{calling} cost"), source)
    carry_on(turn, started, own)


@action("bar_an_enemy", of=DOMINION_BOOKS)
def bar_an_enemy(turn: Turn, battle: int, gang: int, boon: int = 1) -> None:
    started, own = about_to_fight(turn, battle, gang)
    source, called = _calling_on(turn, started, own, boon)
    if not called.bars_an_enemy:
        raise Refusal(STALE)
    spared = () if source == DEN else (LEADER, CHAMPION)
    crews = (members(turn, started, n) or eligible(turn, started, n) for n in started.enemies_of(gang))
    enemies = [fighter for crew in crews for fighter in crew if fighter.type not in spared]
    several = len(started.enemies_of(gang)) > 1
    options = {str(f.id): name_with_gang(turn, f) if several else f.name for f in enemies}
    question = Question(
        key="enemy", label="Who misses the battle", options=options or None, most=1, required=True
    )
    answers = fill(turn, source, bar_an_enemy(battle, gang, boon), question)
    with turn.step("boons", battle):
        use(turn, gang, source, battle)
        if barred := next((fighter for fighter in enemies if fighter.id in answers.ids("enemy")), None):
            keep_out(turn, started, barred, f"{barred.name} owes the {source}, and misses this battle.")
        else:
            name = new_name(answers.text("enemy"), (), "fighter")
            note_for_the_table(turn, started, gang, f"{name} owes the {source}, and misses this battle.")
    carry_on(turn, started, own)


@screen_of(call_on_the_pit, bar_an_enemy)
def _show_boons(turn: Turn, battle: int, gang: int, boon: int = 0) -> None:
    """A button names a boon by its place in a list, which a change of house rules can move."""
    offer_boons(turn, turn.state.one(Battle, battle), turn.gang(gang))


@action("name_a_suit", of=DOMINION_BOOKS)
def name_a_suit(turn: Turn, battle: int, gang: int) -> None:
    """Choose the suit for a Territory that draws a card. The choice holds for later battles too."""
    started, own = about_to_fight(turn, battle, gang)
    suits = {suit: suit for suit in SUITS}
    question = Question(
        key="suit", label="Your suit", options=suits, picked=(suit_of(turn, own),), most=1, required=True
    )
    (suit,) = fill(turn, f"The card for {own.name}", name_a_suit(battle, gang), question).picks("suit")
    turn.set(turn.state.get(NamedSuit, gang) or turn.add(NamedSuit(id=gang)), suit=suit)
    turn.reply.title = f"{own.name} names {suit}"
    carry_on(turn, started, own)


@action("pay_the_toll", of=DOMINION_BOOKS)
def pay_the_toll(turn: Turn, battle: int, gang: int) -> None:
    started, own = about_to_fight(turn, battle, gang)
    if (keeper := _toll_keeper(turn, started)) is None:
        raise Refusal(f"No {CROSSING} has Priority to sell in battle {battle}.")
    turn.reply.title = f"Battle {battle}: {own.name} pays the toll"
    with turn.step("boons", battle):
        use(turn, gang, CROSSING, battle)
        toll = number_of(turn, TOLL)
        pay(turn, own, CREDITS, toll, "The toll")
        turn.reply.tell(keeper, f"{gain(turn, keeper, CREDITS, toll, 'territory')} from its {CROSSING}.")
        note_for_the_table(turn, started, gang, f"{own.name} has paid {keeper.name} for Priority in round 1.")
    carry_on(turn, started, own)
