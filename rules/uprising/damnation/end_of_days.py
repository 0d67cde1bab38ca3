"""End of Days: what Damnation bars, and what it does to the Doc, captives and other scenarios' rewards."""

from rules.core.base.tables import Article
from rules.core.base.text import command
from rules.core.campaign.amounts.amount import Amount, Quantity
from rules.core.campaign.amounts.named import number_of, quantity_of, quoting
from rules.core.campaign.gangs import Name
from rules.core.campaign.house.sorts.amounts.at_the_time import quantity_for
from rules.core.campaign.income import gain
from rules.core.campaign.sides.roll import book_result
from rules.core.engine.actions import action
from rules.core.engine.asking import confirm, forbid
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.bans import BANS, Dealing
from rules.necromunda.basics import CREDITS
from rules.necromunda.battle import prison_break
from rules.necromunda.battle.doc import DOC_FEE
from rules.necromunda.battle.rewards.form import PAID_PER_ENEMY, USUAL_REWARDS
from rules.necromunda.battle.scenarios import Reward
from rules.necromunda.captives.dealings import at_captors_mercy, sell
from rules.necromunda.captives.holding import dealing_with
from rules.necromunda.challenges.rescues import NOT_RESCUED, RESCUE_SCENARIO
from rules.necromunda.fighters.fates import leave_roster
from rules.necromunda.fighters.records import Fighter
from rules.necromunda.switches.rulings import sells_captives
from rules.uprising.settings import DAMNATION, MEAT, SCAVENGING_ROLLS, UPRISING_BOOKS, in_damnation

BANNED: dict[Dealing, str] = {
    "gang list": "End of Days: nothing can be bought from a gang list. The Trading Post is still open.",
    "hire": "End of Days: no fighters, Hired Guns or Hangers-on can be hired.",
    "guilders": f"End of Days: the Guilders buy no captives. One can become Meat, with {command('captive butcher')}.",
}
ARTICLE = Article(
    "End of Days", (*BANNED.values(), quoting("End of Days: the Doc takes <Doc Meat> Meat, and no credits."))
)
_AS_OTHER_SCENARIOS = (
    Reward(
        resource=MEAT.key, amount=Quantity(1), per="took_out", only=DAMNATION, why="for enemies Out of Action"
    ),
    Reward(
        resource=SCAVENGING_ROLLS.key, amount=Quantity(1), result="win", only=DAMNATION, why="for the win"
    ),
)
_THEIR_AMOUNTS = ("Scenario Meat", "Scavenging rolls for a win")
PRISON_BREAK = prison_break.SCENARIO.model_copy(
    update={"rewards": _AS_OTHER_SCENARIOS, "amounts": _THEIR_AMOUNTS}
)


@UPRISING_BOOKS.on(BANS)
def ban(turn: Turn, gang: Gang, dealing: Dealing) -> list[str]:
    return [BANNED[dealing]] if dealing in BANNED and in_damnation(turn) else []


@UPRISING_BOOKS.provides(DOC_FEE)
def doc_fee(turn: Turn, battle: Battle | None) -> Amount | None:
    good_medicine = book_result(turn, battle) == "Good Medicine"
    if in_damnation(turn, battle.week if battle else None):
        return None if good_medicine else Amount(quantity_of(turn, "Doc Meat"), MEAT)
    return Amount(quantity_of(turn, "Good Medicine Doc credits" if good_medicine else "Doc credits"), CREDITS)


def _butcher(turn: Turn, fighter: Fighter) -> None:
    assert fighter.captivity is not None
    captor = turn.gang(fighter.captivity.captor)
    meat = gain(turn, captor, MEAT, number_of(turn, "Meat for a captive"), "captive")
    turn.reply.tell(captor, f"turns {fighter.name} into Meat, {meat}.")
    leave_roster(turn, fighter, "meat", "lost", [captor.id])


@UPRISING_BOOKS.on(NOT_RESCUED)
def execute_captive(turn: Turn, fighter: Fighter) -> None:
    """After a failed Public Execution the captive is as good as sold, or in Damnation eaten."""
    if not sells_captives(turn):
        turn.reply.say(f"House rule: no captive is disposed of, so {fighter.name} is still held.")
    elif in_damnation(turn):
        _butcher(turn, fighter)
    else:
        sell(turn, fighter)


@action("butcher_captive", of=UPRISING_BOOKS)
def butcher_captive(turn: Turn, fighter: Name) -> None:
    if not in_damnation(turn):
        sale = command("captive sell")
        forbid(turn, f"Captives become Meat only in Damnation. Until then there is {sale}.")
    captive, _ = at_captors_mercy(turn, fighter)
    turn.reply.title = f"{captive.name} is turned into Meat"
    with dealing_with(turn, captive):
        _butcher(turn, captive)
    turn.reply.ping(turn.gang(captive.gang).player)
    confirm(turn, f"Turn {captive.name} into Meat?")


@UPRISING_BOOKS.provides(USUAL_REWARDS)
def usual_rewards(turn: Turn, battle: Battle, gang: Gang) -> dict[str, str]:
    """In Damnation: no credits, Meat per enemy Out of Action, and a Scavenging roll for the winner."""
    if not in_damnation(turn, battle.week):
        return {"credits": "", "reputation": ""}
    rolls = str(number_of(turn, "Scavenging rolls for a win")) if gang.id in battle.winners else ""
    return {"reputation": "", "meat": "", "scavenging_rolls": rolls}


@UPRISING_BOOKS.provides(PAID_PER_ENEMY)
def paid_per_enemy(turn: Turn, battle: Battle) -> tuple[str, int] | None:
    if not in_damnation(turn, battle.week):
        return None
    return MEAT.key, int(quantity_for(turn, battle, "Meat per enemy"))


UPRISING_BOOKS.set(RESCUE_SCENARIO, "Public Execution")
