"""What the Uprising contributes: always, as Results only, and with the gangs' books kept."""

from functools import partial

from rules.core.base.tables import Article, load_articles
from rules.core.base.text import strong
from rules.core.campaign import gangs
from rules.core.campaign.amounts.named import quoting
from rules.core.campaign.battles.card import BATTLE_CARD
from rules.core.campaign.battles.lineup import KNOWN_SCENARIOS
from rules.core.campaign.battles.results import CONSEQUENCES, TAKE_SIDES, TAKEN_BACK
from rules.core.campaign.battles.steps import BATTLE_STEPS, WHEN_FREE, drop_open_questions
from rules.core.campaign.calendar import CALENDAR, PHASE_CHANGED, Calendar, Phase, book_phase
from rules.core.campaign.gangs import GANG_CARD, HOUSE_CHANGED, JOINED, KNOWN_ALLEGIANCES
from rules.core.campaign.house.applying import ROLL_TABLES
from rules.core.campaign.income import RESOURCES
from rules.core.campaign.moving_in.arrivals import MOVED_IN, take_resources
from rules.core.campaign.rulings import RULINGS, RULINGS_CHANGED, with_books
from rules.core.campaign.sides import roll, taking
from rules.core.campaign.sides.allegiances import SIDES, UNALIGNED
from rules.core.campaign.sides.ascendancy import ASCENDANCY
from rules.core.campaign.table import triumphs
from rules.core.campaign.table.triumphs import TIED_TRIUMPHS, TRIUMPHS, Triumph
from rules.core.campaign.weeks.clock import STARTED
from rules.core.campaign.weeks.closing import WEEK_END, WEEK_START
from rules.core.campaign.weeks.ending import FINALE
from rules.core.campaign.weeks.late_start import PAST_WEEK_START
from rules.core.engine.actions import OWN_COMMANDS
from rules.core.engine.catalogue import System
from rules.core.engine.points import Rulebook
from rules.core.engine.turn import Turn
from rules.core.rulebook import CORE
from rules.core.views.guide import GUIDE_TIPS, tips
from rules.core.views.look_ups.amendments import AMENDMENTS, LEFT_OUT, RULINGS_UNDER
from rules.core.views.look_ups.index import LIST_OF_TRIUMPHS
from rules.core.views.rolls import AFTER_FREE_ROLL
from rules.core.views.todo import TODO
from rules.necromunda import downtime
from rules.necromunda import ruleset as necromunda
from rules.necromunda.basics import BOOKKEEPING, CREDITS, NECROMUNDA, NECROMUNDA_2023, REPUTATION, SEQUENCES
from rules.necromunda.battle import prison_break
from rules.necromunda.battle.picking import CREW_ROLLS
from rules.necromunda.battle.scenarios import SCENARIO_RULES
from rules.necromunda.books import builder_of
from rules.necromunda.challenges import order, rescues
from rules.necromunda.fighters import totals
from rules.necromunda.fighters.injury_table import LASTING_INJURIES
from rules.necromunda.fighters.roster import FIGHTER_NOTES, show_roster
from rules.necromunda.routs import review_other_routs
from rules.necromunda.trade.allowances import lapse_allowances
from rules.territories.switches.wording import on_income
from rules.territories.territories import WITH_TERRITORIES, show_territories
from rules.uprising import (
    allegiance,
    amendments,
    ascendancy_roll,
    before_battle,
    late_roll,
    ruin,
    settings,
    sides,
    territories,
)
from rules.uprising.damnation import end_of_days, festering, meals, scavenging, starvation
from rules.uprising.settings import (
    CHAOS,
    DAMNATION,
    INSURRECTION,
    MEAT,
    ORDER,
    SCAVENGING_ROLLS,
    UPRISING,
    UPRISING_BOOKS,
)
from rules.uprising.tables import BONDS_OF_ORDER, HAND_OF_CHAOS, SCAVENGING, SCENARIO_TABLE, SCENARIOS

_INSURRECTION_MEANS = (
    "Order against Chaos. Each week, the side with more wins takes Ascendancy.",
    on_income("Territories pay as each week opens.", "When Chaos gains Ascendancy, every gang Ruins one."),
)
_DAMNATION_MEANS = (
    "Chaos opens with Ascendancy, and every Territory is Ruined.",
    "Scavenging, Starvation and Festering Injuries are now in force.",
    quoting(
        "End of Days: no hiring, gang-list purchases or sales to the Guilders. The Doc takes <Doc Meat> Meat."
    ),
)
_DOWNTIME = downtime.downtime_phase(UPRISING)
WEEKS = Calendar(
    (Phase(INSURRECTION, 3, _INSURRECTION_MEANS), _DOWNTIME, Phase(DAMNATION, 3, _DAMNATION_MEANS))
)


def _guide(turn: Turn) -> None:
    if book_phase(turn) == DAMNATION:
        turn.reply.show(
            *tips(
                ("gang feed", "before each battle"),
                ("gang scavenge", "after one, to spend a Scavenging roll"),
            )
        )
    elif any(not builder_of(turn, gang.id) for gang in gangs.gangs_of(turn, turn.asker.player)):
        turn.reply.show(*tips(("gang buy", "for kit"), ("fighter hire", "for recruits")))


_FOR_CHAOS = Triumph("Champion of the Dark Gods", "wins for Chaos", partial(taking.wins_for, CHAOS))
_FOR_ORDER = Triumph("Scion of the Imperium", "wins for Order", partial(taking.wins_for, ORDER))
_FROM_THE_BOOKS = (
    Triumph("Flesh Harvester", "Meat", totals.by_gang(meals.meat_for_certain)),
    Triumph("Icon of Salvation", "fighters", totals.by_gang(totals.headcount)),
    Triumph("Legendary Status", "Reputation", totals.by_gang(lambda turn, g: REPUTATION.held(turn.state, g))),
    Triumph("Survivor", "deaths", totals.by_gang(totals.deaths), fewest=True),
)


ALL_TRIUMPHS = "Uprising Triumphs"
ARTICLES = (
    *necromunda.ARTICLES,
    *load_articles(__package__),
    Article("Mutations", tuple(f"{strong(f'{name}:')} {text}" for name, text in festering.MUTATIONS.items())),
    Article("Feeding", starvation.ARTICLE.lines),
    starvation.ARTICLE,
    festering.ARTICLE,
    end_of_days.ARTICLE,
    *(Article(phase.name, (strong("In the Uprising"), *phase.meaning)) for phase in WEEKS.phases),
    Article("Allegiances", tuple(f"{strong(name)}. {text}" for name, text in allegiance.BENEFITS.items())),
    triumphs.triumphs_article(ALL_TRIUMPHS, (_FOR_CHAOS, _FOR_ORDER, *_FROM_THE_BOOKS)),
    *(kind.article() for kind in territories.KINDS.values()),
    *(Article(name, (strong("A mutation"), text)) for name, text in festering.MUTATIONS.items()),
    *(scenario.article(UPRISING) for scenario in SCENARIOS.values()),
)

UPRISING.set(CALENDAR, WEEKS)
UPRISING.add(OWN_COMMANDS, "territory")
UPRISING.add(RESOURCES, CREDITS, REPUTATION, MEAT, SCAVENGING_ROLLS)
UPRISING.add(RULINGS, settings.SCENARIO_TIES, settings.RUIN, settings.DOWNTIME_BOONS, before=TIED_TRIUMPHS)
UPRISING.add(ROLL_TABLES, HAND_OF_CHAOS, BONDS_OF_ORDER, SCAVENGING, before=LASTING_INJURIES)
UPRISING.add(ROLL_TABLES, SCENARIO_TABLE, territories.TERRITORIES, before=LASTING_INJURIES)
UPRISING.set(LIST_OF_TRIUMPHS, ALL_TRIUMPHS)
UPRISING.add(RULINGS_UNDER, "Uprising")
UPRISING.add(LEFT_OUT, lambda _: necromunda.OF_DOMINION)
UPRISING.add(AMENDMENTS, amendments.of_this_phase)
UPRISING.add(AFTER_FREE_ROLL, festering.remind_after_roll)
UPRISING.add(KNOWN_ALLEGIANCES, ORDER, CHAOS, UNALIGNED)
UPRISING.add(KNOWN_SCENARIOS, *SCENARIOS, before=rescues.PRISON_BREAK)
UPRISING.add(HOUSE_CHANGED, sides.keep_house_oath)
UPRISING.add(SIDES, *sides.ORDER_AND_CHAOS)
UPRISING.set(taking.ALWAYS_OPPOSED, True)
UPRISING.add(PHASE_CHANGED, sides.hasten_damnation)
UPRISING.add(TAKE_SIDES, sides.settle_sides)
UPRISING.add(BATTLE_CARD, sides.explain_result)
UPRISING.add(TRIUMPHS, _FOR_CHAOS, _FOR_ORDER)

results_only = Rulebook("The Uprising, as Results only", with_books)
results_only.add(JOINED, taking.show_allegiance)
results_only.add(GANG_CARD, taking.show_allegiance)
results_only.add(WEEK_START, ruin.tell_players_what_to_do)
results_only.add(FINALE, lambda turn: triumphs.leave_to_the_arbitrator(turn, _FROM_THE_BOOKS))
results_only.add(BATTLE_CARD, roll.show_roll)

books = UPRISING_BOOKS
books.add(RULINGS, settings.CAPTURE_MINIMUM, settings.CHANGING_SIDES)
books.add(RULINGS_CHANGED, territories.deal_to_the_landless)
books.add(JOINED, territories.deal, before=gangs.show_holdings)
books.add(MOVED_IN, territories.move_in, before=take_resources)
books.add(STARTED, territories.deal_to_the_landless)
books.add(PAST_WEEK_START, ruin.ruin_if_moving_in_late)
books.add(JOINED, taking.show_allegiance)
books.add(
    GANG_CARD, gangs.show_holdings, taking.show_allegiance, allegiance.show_benefits, before=show_roster
)
books.add(GANG_CARD, show_territories, before=show_roster)
books.add(WEEK_START, ruin.open_week, before=downtime.open_downtime)
books.add(PHASE_CHANGED, ruin.ruin_or_restore_all)
books.add(WEEK_START, order.announce_order)
books.add(WEEK_END, ruin.settle_ruin, territories.end_gifts, before=lapse_allowances)
books.remove(SCENARIO_RULES, prison_break.SCENARIO)
books.add(SCENARIO_RULES, end_of_days.PRISON_BREAK, *SCENARIOS.values())
books.add(
    CONSEQUENCES, starvation.feed_the_unfed, ascendancy_roll.apply_to_result, before=drop_open_questions
)
books.add(CONSEQUENCES, late_roll.follow_the_casualties, before=drop_open_questions)
books.add(WEEK_END, late_roll.roll_for_past_weeks, before=ruin.settle_ruin)
books.add(BATTLE_STEPS, *before_battle.STEPS, starvation.FEED, roll.STEP, before=CREW_ROLLS)
books.add(BATTLE_STEPS, roll.LATE_STEP, starvation.CHANGE_MEAL, starvation.OWED_MEAL)
books.add(CONSEQUENCES, ruin.capture_territory)
books.add(TAKEN_BACK, review_other_routs)
books.add(BATTLE_CARD, roll.show_roll, starvation.show_starving)
books.add(BATTLE_CARD, festering.show_mutants, territories.show_gifts)
books.add(FIGHTER_NOTES, festering.mutation_notes, starvation.starving_notes, territories.gift_notes)
books.add(TRIUMPHS, *_FROM_THE_BOOKS)
books.add(GUIDE_TIPS, _guide)
books.add(WHEN_FREE, scavenging.offer_after_battle)
books.add(TODO, starvation.show_owed_meals, scavenging.show_banked)
books.add(FINALE, starvation.name_those_who_owe)
books.add(TODO, totals.asking_for(totals.headcount, totals.deaths))

RULEBOOKS = (
    CORE,
    NECROMUNDA,
    NECROMUNDA_2023,
    taking.WITH_SIDES,
    ASCENDANCY,
    UPRISING,
    results_only,
    WITH_TERRITORIES,
    BOOKKEEPING,
    SEQUENCES,
    books,
)
SYSTEM = System("uprising", "Necromunda: Uprising", RULEBOOKS, ARTICLES)
