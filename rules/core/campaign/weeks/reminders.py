"""The one reminder, before a week closes, of what each player owes."""

from datetime import datetime

from rules.core.base.refusals import Refusal
from rules.core.base.text import ago, command, counted, strong
from rules.core.campaign.gangs import active_gangs
from rules.core.campaign.rulings import without_books
from rules.core.campaign.table.scores import yet_to_play
from rules.core.engine.actions import action
from rules.core.engine.decisions import TODO_BUTTON
from rules.core.engine.points import Filters, Sources
from rules.core.engine.turn import Turn
from rules.core.ledger.records import NOBODY, Battle, Campaign, Gang, Player

DEBTS = Sources[[Turn, Gang], str]("what a gang is reminded of, in a few words each")
GAMES_OWED = Filters[[Turn, list[str], Gang], list[str]]("the games that a gang is reminded to play")


def disputed_battles(turn: Turn) -> list[Battle]:
    return turn.state.where(Battle, "is_disputed", True)


def reminder_time(campaign: Campaign, *, again: bool = False) -> datetime | None:
    """When to remind players of this deadline, or None.

    There is one reminder for a deadline, unless it has since moved by more than the notice. `again` gives the time
    even if the reminder has been sent.
    """
    if campaign.due is None or campaign.schedule is None:
        return None
    time = campaign.due - campaign.schedule.notice
    return time if again or campaign.reminded is None or campaign.reminded <= time else None


def _wants_reminding(turn: Turn, number: int) -> bool:
    player = turn.state.one(Player, number)
    return player.reminders and player.user != NOBODY


def unreported(turn: Turn, gang: Gang) -> list[str]:
    battles = turn.state.where(Battle, "status", "started")
    started = (b for b in battles if gang.id in b.gangs and b.week == turn.campaign.week)
    return [f"{turn.words.battle} {battle.id} needs its result" for battle in started]


@action("remind_players", arbitrators_only=True)
def remind_players(turn: Turn) -> None:
    """The clock runs this to remind players of what they owe. If nobody owes anything, nothing is posted."""
    campaign = turn.campaign
    if (time := reminder_time(campaign)) is None or campaign.due is None or time > turn.now:
        return
    turn.set(campaign, reminded=campaign.due)
    # Results only asks nobody for anything, but a fixture is the club's own asking.
    only_fixtures = without_books(campaign)
    idle = set() if only_fixtures else {gang.id for gang in yet_to_play(turn)}
    for gang in active_gangs(turn):
        games = GAMES_OWED(turn, ["yet to play"] if gang.id in idle else [], gang)
        debts = games if only_fixtures else [*games, *DEBTS(turn, gang)]
        if debts and _wants_reminding(turn, gang.player):
            turn.reply.show(f"{strong(gang.name)}: {', '.join(debts)}")
            turn.reply.ping(gang.player)
    arbitrators = [number for number in campaign.arbitrators if _wants_reminding(turn, number)]
    if arbitrators and not only_fixtures and (disputed := disputed_battles(turn)):
        turn.reply.show(f"{strong('Arbitrator')}: {counted(len(disputed), 'dispute')} to settle")
        turn.reply.ping(*arbitrators)
    if not turn.reply.lines:
        turn.reply.title = f"Nobody needs reminding of week {campaign.week}"
        return
    turn.orders.announce = True
    turn.reply.expires = campaign.due
    turn.reply.title = f"Before week {campaign.week} closes"
    turn.reply.lines[:0] = [f"It closes {ago(campaign.due)}.", ""]
    TODO_BUTTON(turn)
    turn.reply.offer("Stop reminding me", set_reminders(False))


@action("set_reminders", "any")
def set_reminders(turn: Turn, wanted: bool) -> None:
    if turn.asker.player is None:
        raise Refusal(f"You are not in {turn.campaign.name}, so I do not remind you of it.")
    player = turn.state.one(Player, turn.asker.player)
    switch = "on" if wanted else "off"
    if player.reminders == wanted:
        raise Refusal(f"Your reminders are {switch} already. {command('todo')} has the switch.")
    turn.state.write((Player.kind, player.id), player.model_copy(update={"reminders": wanted}))
    turn.entry.always_kept = True
    turn.reply.title = f"Reminders are {switch}"
    turn.reply.show(
        "A day before a week closes, I name you if you owe something."
        if wanted
        else f"To have them again, use {command('todo')}."
    )
    turn.reply.private = True
