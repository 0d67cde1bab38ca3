"""The boons that a gang calls on before a battle: a Fighting Pit, a Toll Crossing and a Gambling Den."""

from rules.core.base.names import new_name
from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.campaign.battles.steps import carry_on
from rules.core.campaign.calendar import is_side_week
from rules.core.campaign.income import gain, pay
from rules.core.campaign.territory.territories import Territory
from rules.core.campaign.uses import times_used, use
from rules.core.engine.actions import action
from rules.core.engine.forms import fill
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.dominion.boon_notes import CROSSING, has_boon
from rules.dominion.points import DOMINION_BOOKS
from rules.dominion.takings import SUITS, NamedSuit, suit_of
from rules.necromunda.basics import CREDITS
from rules.necromunda.battle.crews import eligible, keep_out, members, note_for_the_table
from rules.necromunda.fighters.records import as_options
from rules.necromunda.sequence.before_battle import about_to_fight
from rules.necromunda.sequence.hiring import BARE_COST, SCUM, take_on

PIT, DEN = "Fighting Pit", "Gambling Den"
PIT_FIGHTERS, TOLL = 2, 20


def _unused(turn: Turn, battle: Battle, gang: Gang, territory: str) -> bool:
    """Only a Delaque gang's Gambling Den has a boon for the table."""
    return has_boon(turn, gang, territory, "table") and not times_used(turn, gang.id, territory, battle.id)


def _toll_keeper(turn: Turn, battle: Battle) -> Gang | None:
    """An Orlock gang outside this battle that holds a Toll Crossing, if nobody in it has that Priority yet."""
    if is_side_week(turn, battle.week):
        return None
    for own in map(turn.gang, battle.gangs):
        if has_boon(turn, own, CROSSING, "table") or times_used(turn, own.id, CROSSING, battle.id):
            return None
    holders = (turn.gang(t.gang) for t in turn.state.where(Territory, "name", CROSSING) if t.gang)
    return next((holder for holder in holders if has_boon(turn, holder, CROSSING, "also")), None)


def offer_boons(turn: Turn, battle: Battle, gang: Gang) -> None:
    if _unused(turn, battle, gang, PIT):
        turn.reply.offer(f"{PIT_FIGHTERS} free {SCUM}", call_on_the_pit(battle.id, gang.id), "main")
    if _unused(turn, battle, gang, DEN):
        turn.reply.offer("Bar an enemy", bar_an_enemy(battle.id, gang.id), "main")
    if has_boon(turn, gang, DEN, "twist") or has_boon(turn, gang, "Gambling Empire", "twist"):
        turn.reply.offer(f"Suit: {suit_of(turn, gang)}", name_a_suit(battle.id, gang.id))
    if _toll_keeper(turn, battle):
        turn.reply.offer(f"Pay {TOLL} for Priority", pay_the_toll(battle.id, gang.id))


def _calling_on(turn: Turn, battle: int, gang: int, territory: str) -> tuple[Battle, Gang]:
    started, own = about_to_fight(turn, battle, gang)
    if not _unused(turn, started, own, territory):
        raise Refusal(f"{own.name} has no use of a {territory} left in battle {battle}.")
    turn.reply.title = f"Battle {battle}: {own.name} calls on its {territory}"
    return started, own


@action("call_on_the_pit", of=DOMINION_BOOKS)
def call_on_the_pit(turn: Turn, battle: int, gang: int) -> None:
    started, own = _calling_on(turn, battle, gang, PIT)
    with turn.step("hired guns", battle):
        use(turn, gang, PIT, battle)
        for _ in range(PIT_FIGHTERS):
            take_on(turn, started, own, SCUM, BARE_COST[SCUM], PIT)
    carry_on(turn, started, own)


@action("bar_an_enemy", of=DOMINION_BOOKS)
def bar_an_enemy(turn: Turn, battle: int, gang: int) -> None:
    started, own = _calling_on(turn, battle, gang, DEN)
    crews = (members(turn, started, n) or eligible(turn, started, n) for n in started.enemies_of(gang))
    enemies = [fighter for crew in crews for fighter in crew]
    question = Question(
        key="enemy", label="Who misses the battle", options=as_options(enemies) or None, most=1, required=True
    )
    answers = fill(turn, DEN, bar_an_enemy(battle, gang), question)
    with turn.step("boons", battle):
        use(turn, gang, DEN, battle)
        if barred := next((fighter for fighter in enemies if fighter.id in answers.ids("enemy")), None):
            keep_out(turn, started, barred, f"{barred.name} owes the {DEN}, and misses this battle.")
        else:
            name = new_name(answers.text("enemy"), (), "fighter")
            note_for_the_table(turn, started, gang, f"{name} owes the {DEN}, and misses this battle.")
    carry_on(turn, started, own)


@action("name_a_suit", of=DOMINION_BOOKS)
def name_a_suit(turn: Turn, battle: int, gang: int) -> None:
    """It stands for later battles too."""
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
        pay(turn, own, CREDITS, TOLL, "The toll")
        turn.reply.tell(keeper, f"{gain(turn, keeper, CREDITS, TOLL, 'territory')} from its {CROSSING}.")
        note_for_the_table(turn, started, gang, f"{own.name} has paid {keeper.name} for Priority in round 1.")
    carry_on(turn, started, own)
