"""/house-rule"""

from functools import partial

import discord

from bot.files.uploads import read_upload
from cogs import _suggestions as suggest
from cogs._commands import Group, Option, choices_of
from cogs._options import CAMPAIGN, REASON
from rules.core.base.documents import lines_within
from rules.core.base.report import Call
from rules.core.base.table_rows import LONGEST_FILE
from rules.core.campaign.caps.rule import adopt_caps
from rules.core.campaign.club_rules.rule import ClubRule
from rules.core.campaign.club_rules.writing.steps import write_club_rule
from rules.core.campaign.deeds.form import adopt_deed
from rules.core.campaign.fixtures.rule import UNPLAYED
from rules.core.campaign.fixtures.setting import adopt_pairing
from rules.core.campaign.house import editing
from rules.core.campaign.house.rule import house_rules
from rules.core.campaign.house.sorts import notes, phases, resources, scenarios, triumphs, words
from rules.core.campaign.house.sorts.amounts.listing import list_amounts, suggested
from rules.core.campaign.house.sorts.amounts.rule import adopt_amount
from rules.core.campaign.house.sorts.phase_pairing import NO_PAIRING, PAIRINGS
from rules.core.campaign.house.sorts.standings.columns import figure_names
from rules.core.campaign.house.sorts.standings.figures import adopt_figure
from rules.core.campaign.house.sorts.standings.points import adopt_points
from rules.core.campaign.house.sorts.tables import events
from rules.core.campaign.house.sorts.tables.entering import adopt_table
from rules.core.campaign.house.sorts.tables.own import tables_in_play
from rules.core.campaign.limits.rule import PERIODS, adopt_limits, phases_of
from rules.core.campaign.sides.own import adopt_side
from rules.core.campaign.table.triumphs import TRIUMPHS
from rules.core.engine.turn import Turn
from rules.core.views.look_ups.index import tables_to_roll
from rules.necromunda.budget import adopt_budget
from rules.necromunda.fighters.own_advancements import adopt_advancement
from rules.territories.map.setting import adopt_map
from rules.territories.own import adopt_territory, mappable

NAME = Option("name", "What it is called")
PURPOSE = Option("text", "What it is for")

tables = suggest.names_from(lambda turn: [table.name for table in tables_to_roll(turn)])
own_tables = suggest.names_from(lambda turn: [table.name for table in reversed(tables_in_play(turn))])
club_rules = suggest.names_from(lambda turn: [rule.name for rule in house_rules(turn.state, ClubRule)])
phase_names = suggest.names_from(phases_of)
places = suggest.names_from(mappable)
figures = suggest.names_from(figure_names)
amounts = suggest.suggester(lambda turn, typed, _: suggested(turn, typed))


@suggest.names_from
def awarded_triumphs(turn: Turn) -> list[str]:
    return [
        rule.name
        for rule in house_rules(turn.state, triumphs.TriumphRule)
        if not (rule.resource or rule.place)
    ]


@suggest.names_from
def removable(turn: Turn) -> list[str]:
    kept = (triumph for triumph in turn.book[TRIUMPHS] if triumph in turn.rules[TRIUMPHS])
    return [*editing.labels(turn), *(triumph.name for triumph in kept)]


async def add_table(
    name: str,
    dice: str | None = None,
    file: discord.Attachment | None = None,
    book_effects: bool | None = None,
) -> Call:
    rows = await read_upload(file, partial(lines_within, LONGEST_FILE)) if file else None
    return adopt_table(name, dice, rows, book_effects)


def list_or_set_amount(name: str | None = None, to: str | None = None) -> Call:
    return list_amounts(name) if to is None else adopt_amount(name or "", to)


group = Group("house-rule", "This campaign's own rules")
group.add("list", "How this campaign differs from the book", editing.list_differences, CAMPAIGN)
group.add(
    "rule",
    "Write a rule that I run by myself, such as upkeep or a bounty. Or change one",
    write_club_rule,
    Option("name", "A rule to change, move or remove (default: a new one)", club_rules),
)
group.add(
    "table",
    "Add a roll table, or reword one of the book's",
    add_table,
    Option("name", "A new name, or the table to reword", tables),
    Option("dice", "What it is rolled with (default: what fits its rows)"),
    Option("file", "Text or a spreadsheet, a row a line: roll, name, text (default: a box to paste into)"),
    Option("book-effects", "On a reworded row, whether I still apply the book's effect (default: I ask)"),
)
group.add(
    "calendar",
    "Set the phases and their weeks",
    phases.adopt_calendar,
    Option("phases", "Such as: Occupation 4, Downtime 1, Siege 3 (your text for a new phase)"),
)
group.add(
    "pairing",
    "Have me pair the gangs as each week opens",
    adopt_pairing,
    Option(
        "method",
        "How to pair them, or None for players to arrange their own",
        choices=choices_of((*PAIRINGS, NO_PAIRING)),
    ),
    Option(
        "unplayed",
        "What becomes of a fixture that is not played in its week (default: carry)",
        choices=choices_of(UNPLAYED),
    ),
    Option("phase", "The one phase that this is for (default: all that have no method)", phase_names),
    Option(
        "scenario", "The phase's scenarios, one for each week in turn: A, B, C. Or none", suggest.scenarios
    ),
    Option("top", "In a knockout, how many gangs from the top of the table are in it (default, or 0: all)"),
    Option("third-place", "In a knockout, whether the beaten semi-finalists play for third place"),
    Option("one-game", "In a knockout, whether its gangs all meet in one final game"),
    Option("paired-weeks", "Pair only so many of the phase's weeks, from its first (default, or 0: all)"),
)
group.add(
    "side",
    "Add a side to fight for, or change what you give of one",
    adopt_side,
    NAME,
    Option("table", "Rolled before battles while it holds Ascendancy", own_tables),
    Option("text", "What it stands for"),
)
group.add(
    "event",
    "Roll a table as each week opens, or see and say what its rows pay",
    events.adopt_event,
    Option("table", "Which table. A row such as “Lose {D3} Reputation” applies to every gang", own_tables),
    Option("row", "To say what one row pays: its roll or name"),
    Option("pays", "What that row pays every gang, such as D6x10 credits, -1 Reputation. Or nothing"),
)
group.add(
    "budget",
    "Set a founding budget, and I warn of a roster that is over it",
    adopt_budget,
    Option("credits", "How much a new gang may cost"),
)
group.add(
    "advancement",
    "Necromunda: add or change an Advancement of your own",
    adopt_advancement,
    NAME,
    Option("xp", "2023 edition: the XP that it costs"),
    Option("value", "What it adds to the fighter's cost"),
    Option("raises", "A characteristic that it improves by 1, or none"),
    Option("types", "Who can take it, such as Leader, Champion (default: anyone)"),
    Option("roll", "2026 edition: the lowest roll that offers it (default: any)"),
    Option("text", "What it does"),
)
group.add(
    "words",
    "Choose what things are called. Dominion takes only a word for Territory",
    words.adopt_words,
    Option("gang", "What a player fields, such as warband"),
    Option("battle", "A game, such as skirmish"),
    Option("house", "What kind a gang is, such as clan"),
    Option("territory", "What is fought over, such as Province"),
    Option("gangs", "The plural of gang, if I get it wrong"),
    Option("battles", "The plural of battle, if I get it wrong"),
    Option("territories", "The plural of territory, if I get it wrong"),
)
group.add(
    "note", "Add a rule for /rule, which players apply", notes.adopt_note, NAME, Option("text", "The rule")
)
group.add(
    "territory",
    "Add a Territory, or change what one of yours or the book's gives",
    adopt_territory,
    NAME,
    Option("income", "What it pays, such as D6x10 or 50. In a custom campaign: D6 Gold"),
    Option("reputation", "Reputation while it is held"),
    Option("ruined", "Uprising: the Meat that it pays once Ruined, such as D6"),
    Option("text", "Anything else that it gives, which players apply themselves"),
    Option("book-boons", "For one of the book's: whether it keeps the book's other boons (default: yes)"),
    Option("hidden", "It is unnamed to players until it is first held"),
)
group.add(
    "map",
    "Link Territories into a map, hide one, or have stakes touch",
    adopt_map,
    Option("territory", "Which to change (default: see the map, and edit all its links)", places),
    Option("links", "Those to link it to, with commas between", places),
    Option("unlink", "Those to cut it off from, or all", places),
    Option("hidden", "It is unnamed to players until it is first held"),
    Option("at", "Where it is on your picture: a square such as D7, or 0.4, 0.7. Or none"),
    Option("home", "The gang whose home it is on the map. Or none", suggest.any_gang),
    Option("stake-must-touch", "Whether a stake must be linked to something that the attacker holds"),
    Option("picture", "Your own picture of the map, on which I mark the holders", upload=True),
)
group.add(
    "resource",
    "Add a resource that every gang keeps count of, or change how one starts",
    resources.adopt_resource,
    NAME,
    PURPOSE,
    Option("start", "What each gang starts with"),
    Option("negative", "Whether it may go below 0"),
    Option("players-adjust", "False: only rules, deeds and Arbitrators change it"),
)
group.add(
    "deed",
    "Add something that players claim, such as painting or a bounty, or that they buy",
    adopt_deed,
    Option("name", "The deed to change (default: a new one)", suggest.deeds),
)
group.add(
    "scenario",
    "Add a scenario, or change what you give of one",
    scenarios.adopt_scenario,
    NAME,
    Option("text", "Its briefing, shown on the battle's card"),
    Option("win", "The winner's rewards, such as 2D6x10 credits, D3 Reputation"),
    Option("draw", "Each gang's rewards on a draw"),
    Option("loss", "The loser's rewards"),
    Option("crew", "How many fighters each gang picks (default: 10)"),
)
group.add(
    "points",
    "Set the points for each result, and the order of the standings",
    adopt_points,
    Option("win", "For a win (default: 3 for a win and 1 for a draw)"),
    Option("draw", "For a draw"),
    Option("loss", "For a loss"),
    Option("forfeit", "For a gang that did not play. The other has a win"),
    Option("bye", "For a bye (default: as a win)"),
    Option("order", "What ranks, then what breaks ties. Such as: points, head to head, Goals difference"),
    Option("scenario", "To give these points only in one scenario", suggest.scenarios),
)
group.add(
    "figure",
    "Add a figure that is asked with each result, such as Touchdowns",
    adopt_figure,
    NAME,
    Option("text", "What counts towards it"),
)
group.add(
    "triumph",
    "Add a Triumph, or change what you give of one",
    triumphs.adopt_triumph,
    NAME,
    PURPOSE,
    Option("most", "It goes to whoever has most of this (default: you award it)", figures),
    Option("fewest", "Or it goes to whoever has least of this", figures),
    Option("place", "Or it goes to this place in the standings. -1 is last"),
)
group.add(
    "limit",
    "Limit which games score, rematches and challenges. 0 lifts a limit",
    adopt_limits,
    Option("scoring-games", "How many games pay and score for each gang. Any more are only recorded"),
    Option("banked-games", "How many unused scoring games a gang may save for later"),
    Option("same-opponent", "How many games may be against the same opponent"),
    Option("challenges", "How many challenges each gang may issue"),
    Option("per", "What those are counted over (default: a week)", choices=choices_of(PERIODS)),
    Option("by-scenario", "Each scenario has its own scoring games"),
    Option("twice-running", "Whether a gang may play the same opponent twice running"),
    Option("least-games", "How many games each gang should play in all, or in the phase"),
    Option("meet-everyone", "Each gang should play every other, and is told whom it has yet to meet"),
    Option("phase", "Only in this phase (default: throughout)", phase_names),
)
group.add(
    "cap",
    "Cap rating or game size, Territories, or what a battle or week pays. 0 lifts a number",
    adopt_caps,
    Option("rating", "The ceiling on Gang Rating at the start. Where there are no ratings, the game size"),
    Option("per-game", "How much the ceiling rises with each game that a gang plays"),
    Option("per-week", "How much the ceiling rises as each week opens"),
    Option("rise", "The most that a gang's own rating may rise in a week"),
    Option("downtime", "The step in a week of Downtime, in place of per-week and rise"),
    Option("highest", "The ceiling never rises past this"),
    Option("phase", "The ceiling starts afresh from rating in this phase", phase_names),
    Option("territories", "How many a gang may hold. With one more, it drops one of its choice"),
    Option("count-home", "Whether a home Territory is one of those (default: yes)"),
    Option("battle", "The most that one battle pays a gang, such as 100 credits, 2 Reputation. Or none"),
    Option("scenario", "To cap only this scenario, at what battle says", suggest.scenarios),
    Option("week", "The most that a gang earns in a week, such as 200 credits. Or none"),
    Option("count-rules", "Whether what your own rules and deeds pay counts against caps (default: no)"),
)
group.add(
    "award",
    "Award one of your own Triumphs",
    triumphs.award_triumph,
    Option("triumph", "Which Triumph", awarded_triumphs),
    Option("gang", "Who gets it", suggest.any_gang),
    Option("withdraw", "Take it away from them instead"),
    CAMPAIGN,
)
group.add(
    "amount",
    "List the numbers in the books, or change one: a reward, a price, a limit",
    list_or_set_amount,
    Option("name", "Which amount, or words to look for (default: list them all)", amounts, explained=True),
    Option("to", "A number, or dice where the book has dice. To put it back: book"),
)
group.add(
    "remove",
    "Remove a house rule, or leave out one of the book's Triumphs",
    editing.drop_house_rule,
    Option("name", "Which rule", removable),
    REASON,
)

setup = group.setup
