"""/mission"""

from dataclasses import replace
from functools import partial

from cogs import _suggestions as suggest
from cogs._battles import BATTLE, LATEST_BATTLE, SCORE, STEP, WINNER
from cogs._commands import Group, Option, choices_of
from cogs._options import ARMY, CAMPAIGN, FACES, PHOTO
from rules.core.campaign.battles.card import list_battles, show_battle
from rules.core.campaign.battles.lineup import WHOSE
from rules.core.campaign.battles.reporting import PLAYERS_RESULTS, report_battle
from rules.core.campaign.battles.starting import start_battle
from rules.core.campaign.battles.steps import take_step
from rules.core.campaign.fixtures.challenges.issuing import issue_challenge
from rules.core.campaign.news.notes import note_battle
from rules.entara.victory_points import FALLEN, SPECIAL

OPPONENT = Option(
    "opponent",
    "The opposing army. For more, list them: A, B each alone, or A + B as a team",
    suggest.other_gangs,
)
TITLE = Option("name", "The mission's title", argument="scenario")
LATEST_MISSION = LATEST_BATTLE.renamed("mission")
OWN_ARMY = replace(ARMY, argument="gang")
OWN_SCENARIO = Option("scenario", "One of the club's own scenarios, if it is one", suggest.scenarios)
_feat = partial(Option, choices=choices_of(WHOSE), argument="feats")
FEATS = (
    _feat("special-mission", "Entara: whose special mission was completed", key=SPECIAL),
    _feat("warlord-slain", "Entara: whose Warlord fell", key=FALLEN),
)

group = Group("mission", "Start, report and look up missions")
group.add(
    "report",
    "Report a mission's result, and award its Victory Points",
    report_battle,
    OPPONENT,
    Option(
        "result",
        "How it went for your army. Forfeit: you did not play. Walkover: they did not",
        choices=choices_of(PLAYERS_RESULTS),
    ),
    *FEATS,
    SCORE,
    Option("rematch", "It is another mission between the same armies"),
    TITLE,
    Option("allies", "Armies that fought on your side", suggest.other_gangs),
    WINNER,
    OWN_SCENARIO,
    OWN_ARMY,
)
group.add(
    "start",
    "Brief each army on its story rules, and make their rolls",
    start_battle,
    OPPONENT,
    FACES,
    TITLE,
    Option("allies", "Armies that fight on your side", suggest.other_gangs),
    OWN_SCENARIO,
    OWN_ARMY,
)
group.add(
    "challenge",
    "Challenge another army. They accept or decline",
    issue_challenge,
    Option("opponent", "The army that you challenge", suggest.other_gangs),
    TITLE,
    OWN_ARMY,
)
group.add(
    "note",
    "Your account of a mission, for its card",
    note_battle,
    Option("text", "What happened (default: a box with room for paragraphs)"),
    LATEST_MISSION,
    OWN_ARMY,
    PHOTO,
)
group.add(
    "step",
    "Take a step of a mission's card: late, again, or for another army",
    take_step,
    STEP,
    LATEST_MISSION,
    OWN_ARMY,
)
group.add(
    "list",
    "The missions so far, latest first",
    list_battles,
    Option("army", "Only this army's", suggest.any_gang, argument="gang"),
    CAMPAIGN,
)
group.add("show", "One mission's card, with its buttons", show_battle, BATTLE.renamed("mission"), CAMPAIGN)

setup = group.setup
