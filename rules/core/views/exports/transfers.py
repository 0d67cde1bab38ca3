"""A whole campaign leaving or arriving: exported, imported, or restored from a backup."""

from collections.abc import Callable
from typing import Any

import tomli_w

from rules.core.base.refusals import Refusal
from rules.core.base.report import Download
from rules.core.base.text import command, counted, who
from rules.core.campaign.house.rules_file import Rules, rules_of, write_file
from rules.core.campaign.lifecycle import end_campaign, size_in_words
from rules.core.campaign.nights.clock import end_night
from rules.core.campaign.weeks.clock import hold_clock
from rules.core.campaign.weeks.concluding import stop_waiting
from rules.core.engine.actions import action
from rules.core.engine.points import Filters
from rules.core.engine.secrets import is_kept_in_the_dark, veil_of
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.core.views.exports.soundness import faults
from rules.core.views.standings import show_standings
from rules.core.views.status import show_status

FOR_PLAYERS = Filters[[Turn, Rules], Rules](
    "what is left out of a player's copy of a rules file, as a secret"
)


@action("export_campaign", "any")
def export_campaign(turn: Turn) -> None:
    if is_kept_in_the_dark(turn):
        raise Refusal(
            f"{turn.campaign.name} has hidden {turn.words.territories}, which a full export would name.",
            "Until they are found, only an Arbitrator can make one. The other formats are open to you.",
        )
    turn.orders.errand = "export"
    turn.reply.private = True
    turn.reply.title = f"All of {turn.campaign.name}"
    importing = command("campaign import")
    turn.reply.show(f"With its history and house rules. {importing} restores it, here or on another server.")


def _veiled(value: Any, veil: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {veil(key): _veiled(inner, veil) for key, inner in value.items()}
    if isinstance(value, list):
        return [_veiled(inner, veil) for inner in value]
    return veil(value) if isinstance(value, str) else value


@action("export_rules", "any")
def export_rules(turn: Turn) -> None:
    name = turn.campaign.name
    turn.reply.title = f"The rules of {name}"
    turn.reply.private = True
    turn.reply.show(f"With no people in them. Attach this to {command('campaign create')}, on any server.")
    text = write_file(turn)
    if is_kept_in_the_dark(turn):
        text = tomli_w.dumps(_veiled(FOR_PLAYERS(turn, rules_of(turn)), veil_of(turn)))
        turn.reply.show(f"Hidden {turn.words.territories} are in it without their names, or what they give.")
    turn.reply.download = Download(name=f"{name} rules", suffix="toml", data=text.encode())


@action("note_import", "any", arbitrators_only=True)
def note_import(turn: Turn) -> None:
    """Check a campaign that has just been imported, and note that in its journal. Only the import runs this."""
    if fault := next(faults(turn), None):
        raise Refusal(f"I cannot import that file: {fault}.", "Nothing was changed.")
    turn.entry.always_kept = True
    turn.reply.title = f"{turn.campaign.name} is imported"
    size = size_in_words(turn, len(turn.state.all(Gang)), turn.state.count(Battle))
    turn.reply.say(
        f"{turn.rules.name}: {size} and {counted(turn.state.revision, 'entry', 'entries')} of history.",
        f"Arbitrated by {who(turn.asker.enrol())} alone, until they use {command('arbitrator appoint')}. "
        "Announcements come to this channel.",
    )
    hold_clock(turn)
    turn.reply.offer("Status", show_status())
    turn.reply.offer("Standings", show_standings())


@action("note_restore", "any", arbitrators_only=True)
def note_restore(turn: Turn, taken: str) -> None:
    """The host runs this to tell a campaign that it has been restored from a backup."""
    turn.entry.always_kept = True
    turn.orders.announce = True
    turn.reply.title = f"{turn.campaign.name} is restored from a backup"
    turn.reply.say(f"The backup is from {taken}. Whatever was done after that needs entering again.")
    hold_clock(turn)
    turn.reply.ping(*turn.campaign.arbitrators)


@action("stop_for_lack_of_room", arbitrators_only=True)
def stop_for_lack_of_room(turn: Turn) -> None:
    """The clock runs this in place of whatever would make the campaign too large to export."""
    turn.orders.announce = True
    turn.reply.title = f"{turn.campaign.name} is full"
    turn.set(turn.campaign, paused=True)
    turn.reply.say(
        "With any more, I could not export it, so I have stopped its clock. "
        f"An Arbitrator can use {command('arbitrator end')}."
    )
    turn.reply.ping(*turn.campaign.arbitrators)


CLOSING = {
    action.name for action in (end_campaign, stop_waiting, stop_for_lack_of_room, note_restore, end_night)
}
"""The actions that are still allowed in a campaign at its size limit. No player can repeat one to grow it."""
