"""Who arbitrates, where announcements go, and this campaign's rulings."""

from rules.core.base.names import choose, find
from rules.core.base.refusals import Refusal
from rules.core.base.text import channel, command, counted, listed, quiet, role, strong, who
from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.rulings import BOOKS, RULINGS, RULINGS_CHANGED
from rules.core.engine.actions import action
from rules.core.engine.asker import Person, in_office
from rules.core.engine.asking import ask, confirm
from rules.core.engine.decisions import Decision, take_defaults
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.rewind import Rewind


@action("appoint_arbitrator", "any", arbitrators_only=True)
def appoint_arbitrator(turn: Turn, user: int, user_name: str, reason: str | None = None) -> None:
    player = turn.asker.enrol(Person(user, user_name))
    campaign = turn.campaign
    if player in campaign.arbitrators:
        raise Refusal(f"{who(player)} is already an Arbitrator of {campaign.name}.")
    others = in_office(turn.state)
    turn.set(campaign, arbitrators=(*others, player))
    turn.reply.title = "An Arbitrator is appointed"
    company = f", with {listed(map(who, others))}" if others else ""
    turn.reply.say(f"{who(player)} now arbitrates {campaign.name}{company}.")
    turn.reply.ping(player)


@action("dismiss_arbitrator", "any", arbitrators_only=True)
def dismiss_arbitrator(turn: Turn, user: int, user_name: str, reason: str | None = None) -> None:
    player = turn.asker.enrol(Person(user, user_name))
    campaign = turn.campaign
    if player not in campaign.arbitrators:
        raise Refusal(f"{who(player)} is not an appointed Arbitrator of {campaign.name}.")
    if not (others := tuple(other for other in in_office(turn.state) if other != player)):
        raise Refusal(f"{who(player)} is the only Arbitrator. Use {command('arbitrator appoint')} first.")
    turn.set(campaign, arbitrators=others)
    turn.reply.title = "An Arbitrator steps down"
    turn.reply.say(f"{who(player)} no longer arbitrates {campaign.name}.")


@action("name_arbitrator_role", "optional")
def name_arbitrator_role(turn: Turn, role_id: int, appointed: bool, reason: str | None = None) -> None:
    """Set or remove the Arbitrator role. It covers every campaign of the server, so this needs Manage Server."""
    if not (turn.person and turn.person.manages_server):
        raise Refusal("The Arbitrator role covers every campaign here, so changing it needs Manage Server.")
    if appointed == (turn.server.arbitrator_role == role_id):
        raise Refusal(f"{role(role_id)} is {'already' if appointed else 'not'} the Arbitrator role.")
    if appointed and (replaced := turn.server.arbitrator_role):
        turn.reply.say(f"A server has one such role, so {role(replaced)} no longer arbitrates.")
    turn.server = turn.server.model_copy(update={"arbitrator_role": role_id if appointed else None})
    turn.reply.title = "The Arbitrator role is " + ("set" if appointed else "removed")
    can = "can" if appointed else "can no longer"
    turn.reply.say(f"Members with {role(role_id)} {can} create and arbitrate campaigns on this server.")
    if turn.in_campaign:
        turn.entry.always_kept = True


@action("move_channel", "any", arbitrators_only=True)
def move_channel(turn: Turn, home: int, reason: str | None = None) -> None:
    if home == turn.campaign.channel:
        raise Refusal(f"Announcements already go to {channel(home)}.")
    further = tuple(place for place in turn.campaign.further_channels if place != home)
    turn.set(turn.campaign, channel=home, further_channels=further)
    turn.reply.title = f"{turn.campaign.name} has a new channel"
    turn.reply.say(f"Announcements now go to {channel(home)}, starting with any that were waiting.")


@action("list_rulings", "any")
def list_rulings(turn: Turn) -> None:
    turn.reply.title = f"Rulings in {turn.campaign.name}"
    turn.reply.private = True
    for ruling in turn.rules[RULINGS]:
        value = ruling.of(turn.campaign)
        others = listed((other for other in ruling.values if other != value), "or")
        turn.reply.show(f"{strong(ruling.name)}: {value} {quiet(f'(or {others})')}", ruling.values[value], "")
    changing = f"An Arbitrator changes one with {command('arbitrator ruling')}."
    turn.reply.show(changing if turn.rules[RULINGS] else f"{turn.rules.name} has no settings.")


def _close_the_books(turn: Turn) -> None:
    """Prepare for Results only: open decisions take their defaults.

    That is confirmed first if there are any, or if an old button was pressed once play had begun.
    """
    waiting = turn.state.all(Decision)
    if waiting or (turn.campaign.stage != "founding" and turn.call.typed_as is None):
        confirm(
            turn,
            "Keep results only?",
            "I stop paying gangs and keeping their rosters and holdings. What is played meanwhile never reaches them.",
            *([f"{counted(len(waiting), 'open choice')} will take the default first."] if waiting else []),
        )
    take_defaults(turn, lambda _: True)


@action("change_ruling", "open", arbitrators_only=True)
def change_ruling(turn: Turn, ruling: str, value: str | None = None, reason: str | None = None) -> None:
    chosen = find(ruling, turn.rules[RULINGS], "ruling")
    now = chosen.of(turn.campaign)
    if value is None:
        ask(
            turn,
            strong(chosen.about),
            *(f"{strong(v)}{' (now)' if v == now else ''}: {text}" for v, text in chosen.values.items()),
            answers={v: {"value": v} for v in chosen.values if v != now},
        )
    value = choose(value, chosen.values, f"setting of {chosen.name}")
    if value == now:
        raise Refusal(f"That is already the ruling. {chosen.values[value]}")
    if (chosen, value) == (BOOKS, "results-only"):
        _close_the_books(turn)
    turn.set(turn.campaign, rulings={**turn.campaign.rulings, chosen.name: value})
    turn.reply.title = f"Ruling on {chosen.name}: {value}"
    turn.reply.say(chosen.values[value])
    RULINGS_CHANGED(turn)


@action("notify_role", "open", arbitrators_only=True)
def notify_role(turn: Turn, role_id: int | None = None) -> None:
    if role_id == turn.campaign.role:
        raise Refusal(f"Announcements already notify {role(role_id) if role_id else 'no role'}.")
    turn.set(turn.campaign, role=role_id)
    when = "Each week's close" if turn.rules[CALENDAR] else "The campaign's end"
    turn.reply.title = "Announcements notify " + ("a role" if role_id else "no role")
    turn.reply.say(f"{when} now notifies {role(role_id)}." if role_id else "They still go to the channel.")


def keep_an_arbitrator(turn: Turn, rewind: Rewind) -> None:
    if in_office(turn.before) and not in_office(turn.state):
        raise Refusal(f"That would leave {turn.campaign.name} with no Arbitrator.")
