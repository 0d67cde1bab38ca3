"""What Outlander contributes: always, as Results only, and with the gangs' books kept."""

from functools import partial

from rules.core.base.names import as_key
from rules.core.base.tables import Article
from rules.core.base.text import strong
from rules.core.campaign import gangs
from rules.core.campaign.amounts.named import quoting
from rules.core.campaign.battles.card import BATTLE_CARD
from rules.core.campaign.battles.lineup import KNOWN_SCENARIOS
from rules.core.campaign.battles.results import TAKE_SIDES
from rules.core.campaign.battles.steps import BATTLE_STEPS
from rules.core.campaign.calendar import CALENDAR, Calendar, Phase
from rules.core.campaign.gangs import GANG_CARD, JOINED
from rules.core.campaign.house.applying import ROLL_TABLES
from rules.core.campaign.income import RESOURCES
from rules.core.campaign.moving_in.arrivals import MOVED_IN
from rules.core.campaign.rulings import RULINGS, RULINGS_CHANGED, with_books
from rules.core.campaign.table.scores import COLUMNS
from rules.core.campaign.table.triumphs import TRIUMPHS, Triumph, leave_to_the_arbitrator, triumphs_article
from rules.core.campaign.variants import showing
from rules.core.campaign.weeks.closing import WEEK_START
from rules.core.campaign.weeks.ending import FINALE
from rules.core.campaign.weeks.reminders import DEBTS, unreported
from rules.core.engine.actions import OWN_COMMANDS
from rules.core.engine.catalogue import System
from rules.core.engine.decisions import show_decisions
from rules.core.engine.points import Rulebook
from rules.core.rulebook import CORE
from rules.core.views.chronicle.compiling import POSSESSIONS
from rules.core.views.guide import GUIDE_TIPS, tips
from rules.core.views.look_ups.amendments import LEFT_OUT, RULINGS_UNDER
from rules.core.views.look_ups.index import LIST_OF_TRIUMPHS
from rules.core.views.todo import TODO
from rules.necromunda import downtime
from rules.necromunda import ruleset as necromunda
from rules.necromunda.basics import BOOKKEEPING, CREDITS, NECROMUNDA, NECROMUNDA_2023, REPUTATION, SEQUENCES
from rules.necromunda.battle.picking import CREW_ROLLS
from rules.necromunda.battle.rewards.form import USUAL_REWARDS
from rules.necromunda.battle.scenarios import SCENARIO_RULES
from rules.necromunda.before_battle.home_turf import ALWAYS_AT_HOME
from rules.necromunda.between_battles.rare_trade import LEGALITY_LOWERED
from rules.necromunda.books import STRUCTURES
from rules.necromunda.captives.escaping import ESCAPE_PENALTIES
from rules.necromunda.challenges import rescues
from rules.necromunda.downtime import downtime_phase
from rules.necromunda.fighters import totals
from rules.necromunda.fighters.injury_table import LASTING_INJURIES
from rules.necromunda.fighters.roster import show_roster
from rules.necromunda.trade.buying import HIRING_PRICE, RECRUITMENT_BUYS_VEHICLES
from rules.outlander import benefits, building, chronicle, moving_in, scenarios, settlements
from rules.outlander.scenarios import DEVELOPMENT, EXPANSION, RAIDS, SCAVENGING, SCENARIOS
from rules.outlander.structures import LOCATIONS, MATERIALS, OUTLANDER, OUTLANDER_BOOKS, PLANS, structures_of
from rules.territories.territories import WITH_TERRITORIES

_RESOURCES = (CREDITS, REPUTATION, *MATERIALS)

_DEVELOPMENT_MEANS = (
    "A time of building. Settlements yield Materials as each week opens.",
    "Gunk Tank, Mining Expedition and The Big Score give double Materials, and there are no raids.",
)
_EXPANSION_MEANS = (
    "Settlements go to war: Settlement Raid, Market Mayhem and Stealth Attack can now be played.",
    "They still yield as each week opens. Scenarios no longer give double Materials.",
)
_DOWNTIME = downtime_phase(
    OUTLANDER,
    quoting(
        "Settlement Maintenance: scrap up to <Settlement Maintenance Structures> Structures for "
        "<Scrapping refund percent>% of their Materials, and build <Settlement Maintenance Structures>."
    ),
)
WEEKS = Calendar(
    (Phase(DEVELOPMENT, 3, _DEVELOPMENT_MEANS), _DOWNTIME, Phase(EXPANSION, 3, _EXPANSION_MEANS))
)

_raids_won = partial(scenarios.wins, scenarios=RAIDS)
_WINS = (
    Triumph("Outland Raider", "raids won attacking", partial(_raids_won, role="attacker")),
    Triumph("Outland Defender", "raids won defending", partial(_raids_won, role="defender")),
    Triumph("Scavenger", "scavenging scenarios won", partial(scenarios.wins, scenarios=SCAVENGING)),
)
_structures_built = totals.by_gang(lambda turn, gang: len(structures_of(turn, gang.id)))
_FROM_THE_BOOKS = (
    Triumph("Lord of the Badzones", "Structures", _structures_built),
    Triumph("Master of Coin", "Wealth", totals.by_gang(totals.wealth)),
)


ALL_TRIUMPHS = "Outlander Triumphs"
ARTICLES = (
    *necromunda.ARTICLES,
    *(Article(phase.name, (strong("In Outlander"), *phase.meaning)) for phase in WEEKS.phases),
    triumphs_article(ALL_TRIUMPHS, _WINS + _FROM_THE_BOOKS),
    Article("Settlement Locations", tuple(f"{strong(n)}: {settlements.room_at(n)}" for n in LOCATIONS)),
    *(plan.article() for plan in PLANS.values()),
    *(scenario.article(OUTLANDER) for scenario in SCENARIOS.values()),
)

OUTLANDER.set(CALENDAR, WEEKS)
OUTLANDER.add(OWN_COMMANDS, "settlement")
OUTLANDER.add(RESOURCES, *_RESOURCES)
OUTLANDER.add(ROLL_TABLES, scenarios.SCENARIO_TABLE, before=LASTING_INJURIES)
OUTLANDER.set(LIST_OF_TRIUMPHS, ALL_TRIUMPHS)
OUTLANDER.add(RULINGS_UNDER, "Outlander")
OUTLANDER.add(LEFT_OUT, lambda _: necromunda.OF_DOMINION)
OUTLANDER.add(KNOWN_SCENARIOS, *SCENARIOS, before=rescues.PRISON_BREAK)
OUTLANDER.add(COLUMNS, lambda turn: {as_key(triumph.measure): triumph.scores(turn) for triumph in _WINS})
OUTLANDER.add(TAKE_SIDES, scenarios.check_battle)
OUTLANDER.add(BATTLE_CARD, scenarios.show_roles)
OUTLANDER.add(TRIUMPHS, *_WINS)

results_only = Rulebook("Outlander, as Results only", with_books)
results_only.add(WEEK_START, settlements.tell_players_what_to_do)
results_only.add(FINALE, lambda turn: leave_to_the_arbitrator(turn, _FROM_THE_BOOKS))

books = OUTLANDER_BOOKS
books.set(LEGALITY_LOWERED, benefits.legality_lowered)
books.set(ALWAYS_AT_HOME, benefits.has_shrine)
books.set(RECRUITMENT_BUYS_VEHICLES, False)
books.set(HIRING_PRICE, benefits.hiring_price)
books.set(ESCAPE_PENALTIES, benefits.escape_penalties)
books.set(USUAL_REWARDS, lambda *_: {resource.key: "" for resource in _RESOURCES})
books.add(RULINGS, benefits.GAOL)
books.add(RULINGS_CHANGED, settlements.settle_the_homeless)
books.add(JOINED, settlements.settle_in, before=gangs.show_holdings)
books.add(JOINED, settlements.offer_locations)
books.add(MOVED_IN, moving_in.move_in)
books.add(GANG_CARD, gangs.show_holdings, settlements.settlement_line, before=show_roster)
books.add(WEEK_START, settlements.collect_yields, before=downtime.open_downtime)
books.add(DEBTS, settlements.location_owed, before=unreported)
books.add(SCENARIO_RULES, *SCENARIOS.values())
books.add(BATTLE_STEPS, scenarios.SCENARIO_STEP, before=CREW_ROLLS)
books.add(BATTLE_STEPS, building.BUILD, benefits.DOC_CLINIC)
books.add(BATTLE_CARD, benefits.show_structures)
books.add(STRUCTURES, lambda turn, gang: [structure.name for structure in structures_of(turn, gang.id)])
books.add(POSSESSIONS, chronicle.settlement)
books.add(COLUMNS, lambda turn: {"structures": _structures_built(turn)})
books.add(TRIUMPHS, *_FROM_THE_BOOKS)
books.add(GUIDE_TIPS, showing(*tips(("settlement build", "for what you can build now"))))
books.add(TODO, settlements.offer_locations, before=show_decisions)
books.add(TODO, building.show_idle_structures, building.show_building)
books.add(TODO, totals.asking_for(totals.wealth))

RULEBOOKS = (
    CORE,
    NECROMUNDA,
    NECROMUNDA_2023,
    OUTLANDER,
    results_only,
    WITH_TERRITORIES,
    BOOKKEEPING,
    SEQUENCES,
    books,
)
SYSTEM = System("outlander", "Necromunda: Outlander", RULEBOOKS, ARTICLES)
