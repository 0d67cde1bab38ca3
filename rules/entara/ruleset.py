"""What Conquest of Entara contributes. It has armies and missions, and no weeks."""

from rules.core.base.tables import Article
from rules.core.campaign import gangs
from rules.core.campaign.amounts.named import quoting
from rules.core.campaign.battles import steps
from rules.core.campaign.battles.aftermath import AFTERMATH, resources_gained
from rules.core.campaign.battles.card import BATTLE_CARD, NEXT_STEPS
from rules.core.campaign.battles.my_turn import AFTER_MY_TURN
from rules.core.campaign.battles.results import BATTLE_OPENED, CONSEQUENCES, NOT_PLAYED, TAKEN_BACK
from rules.core.campaign.battles.steps import BATTLE_STARTED
from rules.core.campaign.battles.verdict.answering import show_unconfirmed
from rules.core.campaign.club_rules.of_the_book.rewards import REWARDS
from rules.core.campaign.house.applying import ROLL_TABLES, WITH_SHARED_SORTS
from rules.core.campaign.house.editing import DIFFERENCES
from rules.core.campaign.income import RESOURCES
from rules.core.campaign.lifecycle import CREATED, RULES_EDITION
from rules.core.campaign.members import MEMBER_TYPES
from rules.core.campaign.mending.buttons import allow_changes
from rules.core.campaign.mending.change import REOPENED
from rules.core.campaign.moving_in.arrivals import MOVED_IN
from rules.core.campaign.table.order import ORDER, Criterion
from rules.core.campaign.table.scores import POINTS_EARNED
from rules.core.campaign.variants import showing
from rules.core.engine import decisions
from rules.core.engine.actions import NEEDS_START, OWN_COMMANDS
from rules.core.engine.catalogue import System
from rules.core.engine.words import WORDS, Words
from rules.core.rulebook import CORE
from rules.core.views.chronicle.compiling import ROLL
from rules.core.views.exports.sheets import ROSTERS
from rules.core.views.guide import GUIDE_TIPS, tips
from rules.core.views.look_ups.amendments import OWN_ARTICLES, RULINGS_UNDER
from rules.core.views.todo import TODO
from rules.entara import (
    boons,
    briefing,
    characters,
    chronicle,
    curse,
    moving_in,
    story,
    victory_points,
    wounds,
)
from rules.entara.tables import BOONS_OF_DESTINY, CURSE_OF_DEFEAT, ENTARA
from rules.entara.victory_points import EARNED, UNSPENT

ARTICLES = (
    wounds.ARTICLE,
    Article(
        "Campaign Victory Points",
        (
            quoting(
                "<Points for the win> for a win, <Points for the special mission> for the special mission, and "
                "<Points for slaying a Warlord> for slaying an enemy Warlord while your own survives."
            ),
            quoting(
                "<Boon of Destiny cost> buy a roll on the Boons of Destiny. "
                "An army may save up to <Saved points limit>."
            ),
        ),
    ),
)
GUIDE = tips(
    ("character add", "for your Warlord and other characters"),
    ("mission start", "before a game, for your story rules"),
    ("character boon", quoting("to spend <Boon of Destiny cost> Victory Points")),
)

ENTARA.set(RULES_EDITION, "A narrative campaign of numbered missions.")
ENTARA.set(
    WORDS,
    Words("army", "armies", "faction", "mission", "missions", gang_group="army", battle_group="mission"),
)
ENTARA.set(NEEDS_START, False)
ENTARA.add(OWN_COMMANDS, "army", "mission", "character", "story")
ENTARA.add(MEMBER_TYPES, *characters.TYPES)
ENTARA.add(RESOURCES, EARNED, UNSPENT)
ENTARA.set(ORDER, (Criterion(EARNED.key, EARNED.name),))
ENTARA.set(POINTS_EARNED, victory_points.points_earned)
ENTARA.add(ROLL_TABLES, BOONS_OF_DESTINY, CURSE_OF_DEFEAT)
ENTARA.add(gangs.KNOWN_HOUSES, "Imperium of Man", "Squats", "Iron Hands", "Eldar", "Chaos Space Marines")
ENTARA.add(CREATED, story.begin_story)
ENTARA.add(gangs.JOINED, characters.show_characters, story.show_in_force, story.offer_factions)
ENTARA.add(MOVED_IN, moving_in.move_in)
ENTARA.add(gangs.RETIRED, decisions.settle_for)
ENTARA.add(gangs.GANG_CARD, gangs.show_holdings, characters.show_characters, story.show_in_force)

ENTARA.add(BATTLE_OPENED, curse.file_early_falls)
ENTARA.add(BATTLE_STARTED, briefing.brief)
ENTARA.add(steps.BATTLE_STEPS, briefing.UNITS, victory_points.OBJECTIVES, curse.FATES)
ENTARA.add(AFTER_MY_TURN, victory_points.score_stated_feats)
ENTARA.add(CONSEQUENCES, curse.score_mission, curse.note_stale_fates)
ENTARA.add(WITH_SHARED_SORTS, REWARDS.add_to_house_rules)
ENTARA.add(NOT_PLAYED, victory_points.award_a_walkover)
ENTARA.add(TAKEN_BACK, curse.tell_wounds_undone)
ENTARA.add(BATTLE_CARD, story.show_place, briefing.show_briefings, victory_points.show_points)
ENTARA.add(NEXT_STEPS, steps.show_steps)
allow_changes(ENTARA)
ENTARA.add(REOPENED, victory_points.as_they_stand)
ENTARA.add(steps.WHEN_FREE, lambda turn, _, army: boons.offer_boons(turn, army))
ENTARA.remove(AFTERMATH, resources_gained)
ENTARA.add(AFTERMATH, victory_points.other_gains, curse.fates_told)

ENTARA.set(ROSTERS, characters.roster_rows)
ENTARA.add(ROLL, chronicle.roll)
ENTARA.add(DIFFERENCES, story.show_differences)
ENTARA.add(RULINGS_UNDER, "Conquest of Entara")
ENTARA.add(OWN_ARTICLES, story.articles)
ENTARA.add(GUIDE_TIPS, showing(*GUIDE))
ENTARA.add(TODO, decisions.show_decisions, story.offer_factions, boons.offer_boons)
ENTARA.add(TODO, show_unconfirmed, steps.show_own_battles)

SYSTEM = System("entara", "Warhammer 40,000: Conquest of Entara", (CORE, ENTARA), ARTICLES)
