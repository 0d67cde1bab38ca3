"""/battle"""

from cogs import _suggestions as suggest
from cogs._battles import BATTLE, CASUALTIES, LATEST_BATTLE, SCENARIO, SCORE, STAKE, STEP, WINNER
from cogs._commands import Group, Option, choices_of
from cogs._options import CAMPAIGN, FACES, GANG, PHOTO
from rules.core.campaign.battles.card import list_battles, show_battle
from rules.core.campaign.battles.reporting import PLAYERS_RESULTS, report_battle
from rules.core.campaign.battles.starting import start_battle
from rules.core.campaign.battles.steps import take_step
from rules.core.campaign.fixtures.challenges.issuing import issue_challenge
from rules.core.campaign.news.notes import note_battle

SEVERAL = "For more gangs, list them: A, B each alone, or A + B as a team"

group = Group("battle", "Start, report and look up battles")
group.add(
    "report",
    "Report a battle's result",
    report_battle,
    Option("opponent", f"Who you fought. {SEVERAL}", suggest.other_gangs),
    Option(
        "result",
        "How it went for your gang. Forfeit: you did not play. Walkover: they did not",
        choices=choices_of(PLAYERS_RESULTS),
    ),
    SCORE,
    Option("side", "The side you fought for, where allegiances leave it open", suggest.sides_to_fight_for),
    SCENARIO,
    STAKE,
    *CASUALTIES,
    Option("week", "The week in which it was played, for a late report"),
    Option("rematch", "It is another battle between the same gangs"),
    Option("allies", "Gangs that fought on your team", suggest.other_gangs),
    WINNER,
    Option("attacked", "Whether your gang was the attacker"),
    FACES,
    GANG,
)
group.add(
    "start",
    "As the challenger, start a battle and make the rolls that come before it",
    start_battle,
    Option("opponent", f"Who you fight. {SEVERAL}", suggest.other_gangs),
    Option("scenario", "The scenario, if you have chosen one", suggest.scenarios),
    STAKE,
    Option("faces", "Rolled a real die for Ascendancy? Type it"),
    Option("side", "The side you fight for, where allegiances leave it open", suggest.sides_to_fight_for),
    Option("allies", "Gangs that fight on your team", suggest.other_gangs),
    GANG,
    Option("own-dice", "You roll real dice, and I ask for each"),
)
group.add(
    "note",
    "Your account of a battle, for its card",
    note_battle,
    Option("text", "What happened (default: a box with room for paragraphs)"),
    LATEST_BATTLE,
    GANG,
    PHOTO,
)
group.add(
    "challenge",
    "Challenge another gang. They accept or decline",
    issue_challenge,
    Option("opponent", "Who you challenge", suggest.other_gangs),
    STAKE,
    Option("scenario", "The scenario, if you have agreed one", suggest.scenarios),
    GANG,
)
group.add(
    "step",
    "Take any step of a battle's card: late, with real dice, or for another gang",
    take_step,
    STEP,
    FACES,
    LATEST_BATTLE,
    GANG,
)
group.add(
    "list",
    "The battles so far, latest first",
    list_battles,
    Option("week", "Only this week's"),
    Option("gang", "Only this gang's", suggest.any_gang),
    CAMPAIGN,
)
group.add("show", "One battle's card, with its buttons", show_battle, BATTLE, CAMPAIGN)

setup = group.setup
