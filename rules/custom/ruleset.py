"""What a custom campaign has before the club adds anything: players, battles, standings and a clock."""

from rules.core.campaign import gangs
from rules.core.campaign.battles import card, steps
from rules.core.campaign.battles.results import CONSEQUENCES
from rules.core.campaign.battles.verdict.answering import show_unconfirmed
from rules.core.campaign.calendar import CALENDAR, SPARE_PHASES, Calendar, Phase
from rules.core.campaign.club_rules.of_the_book.rewards import REWARDS
from rules.core.campaign.fixtures.challenges.listing import answers_owed
from rules.core.campaign.house.sorts.words import TAKES_WORDS, OwnWords
from rules.core.campaign.income import RESOURCES
from rules.core.campaign.lifecycle import RULES_EDITION
from rules.core.campaign.rulings import RULINGS
from rules.core.campaign.table.triumphs import TIED_TRIUMPHS
from rules.core.campaign.weeks import reminders
from rules.core.engine.actions import OWN_COMMANDS
from rules.core.engine.catalogue import System
from rules.core.engine.points import Rulebook
from rules.core.engine.turn import Turn
from rules.core.engine.words import WORDS, Words
from rules.core.ledger.records import Battle, Gang
from rules.core.rulebook import CORE
from rules.core.views.todo import TODO
from rules.custom.territories import CLUB_TERRITORIES
from rules.territories.territories import WITH_TERRITORIES

DOWNTIME = Phase("Downtime", 1, ("Any game is for fun: it pays nothing, and is not in the standings.",), True)

CUSTOM = Rulebook("A custom campaign")
CUSTOM.set(RULES_EDITION, "Its rules are the club's own.")
CUSTOM.set(WORDS, Words(house="faction"))
CUSTOM.set(CALENDAR, Calendar((Phase("", 1, ()),), then="go on"))
CUSTOM.add(CONSEQUENCES, REWARDS.keep_in_line)
CUSTOM.add(TAKES_WORDS, *OwnWords.model_fields)
CUSTOM.add(SPARE_PHASES, DOWNTIME)
CUSTOM.add(OWN_COMMANDS, "gang", "battle")
CUSTOM.add(RULINGS, TIED_TRIUMPHS)
CUSTOM.add(reminders.DEBTS, reminders.unreported, answers_owed)
CUSTOM.add(TODO, show_unconfirmed, steps.show_own_battles)


@CUSTOM.on(gangs.JOINED)
@CUSTOM.on(gangs.GANG_CARD)
def _show_holdings(turn: Turn, gang: Gang) -> None:
    if turn.rules[RESOURCES]:
        gangs.show_holdings(turn, gang)


@CUSTOM.on(card.NEXT_STEPS)
def _offer_rolls(turn: Turn, battle: Battle) -> None:
    """Put each step that is left on a started battle's card. All are shared, so there is no My turn button."""
    for step in turn.rules[steps.BATTLE_STEPS]:
        if battle.status == "started" and step.left(turn, battle, turn.gang(battle.gangs[0])):
            turn.reply.offer(step.label, steps.take_step(step.key, battle.id), "main")


SYSTEM = System("custom", "Custom campaign", (CORE, CUSTOM, WITH_TERRITORIES, CLUB_TERRITORIES), ())
