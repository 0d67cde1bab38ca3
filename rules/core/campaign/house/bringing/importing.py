"""`/campaign import` with a rules file: a preview of what changes, and then one entry."""

from typing import Any

from rules.core.base.refusals import NeedsAnswer, Refusal
from rules.core.base.text import command, counted, first_few, listed, quiet, shortened, strong
from rules.core.campaign.house.bringing.matching import match
from rules.core.campaign.house.bringing.rehearsal import rehearse
from rules.core.campaign.house.changes import Changes
from rules.core.campaign.house.editing import list_differences
from rules.core.campaign.house.rules_file import Rules, outermost, played_as, reading
from rules.core.engine.actions import AFTER_ACTION, action
from rules.core.engine.asking import confirm, preview_again
from rules.core.engine.turn import Turn

UNCHANGED = "Nothing was changed."
MOST_NAMED = 40
MOST_ANNOUNCED = 6
LONGEST_WORDING = 400
ROOM_FOR_WORDING = 7000
"""Between them, the rules' words take no more characters than this, so that a preview names every change."""


def _require_same_game(turn: Turn, rules: Rules) -> None:
    campaign = turn.campaign
    system, variants = played_as(turn.catalogue, {"system": campaign.system} | rules, UNCHANGED)
    with reading(UNCHANGED):
        if system and system.key != campaign.system:
            key = "system"
            other = system.name
        elif variants and set(variants) != set(campaign.variants):
            key = "variants"
            other = listed(turn.catalogue.variants[key].name for key in variants)
        else:
            return
        raise Refusal(
            f"{key} › It is for {other}, and {campaign.name} plays {turn.rules.name}.",
            f"Take {key} out of the file to bring its rules here, or start from it with {command('campaign create')}.",
        )


def _names(heading: str, names: list[str], most: int = MOST_NAMED) -> list[str]:
    return [f"{strong(heading + ':')} {', '.join(first_few(names, most))}"] if names else []


def _preview(changes: Changes, follows: list[str]) -> list[str]:
    """What is lost comes first, since a long preview is cut short."""
    texts = len(changes.added) + 2 * len(changes.changed)
    room = min(LONGEST_WORDING, ROOM_FOR_WORDING // max(1, texts))
    lines = [*_names("Removed", changes.removed, len(changes.removed)), *changes.notes]
    lines += _names("Not in the file, and kept", changes.kept)
    lines += ["", strong("What follows"), *follows] if follows else []
    lines += ["", strong("Changed")] if changes.changed else []
    for name, (was, now) in changes.changed.items():
        # Of two long texts, show the part from where they begin to differ.
        same = next((at for at, pair in enumerate(zip(was, now, strict=False)) if len(set(pair)) > 1), None)
        same = min(len(was), len(now)) if same is None else same
        start = was.rfind(" ", 0, max(0, same - room // 4)) + 1 if same > room * 3 // 4 else 0
        lead = "…" if start else ""
        lines += [strong(name), *([f"Was: {lead}{shortened(was[start:], room)}"] if was else [])]
        lines.append(f"Now: {lead}{shortened(now[start:], room) or 'only a name.'}")
    lines += ["", strong("Added")] if changes.added else []
    lines += (f"{strong(name)} {shortened(words, room)}".rstrip() for name, words in changes.added.items())
    return [*lines, "", *_names("The same", changes.same)]


def _announce(turn: Turn, changes: Changes, follows: list[str]) -> None:
    turn.reply.title = f"{turn.campaign.name} has new rules"
    turn.reply.say(*_names("Added", list(changes.added), MOST_ANNOUNCED))
    turn.reply.say(*_names("Changed", list(changes.changed), MOST_ANNOUNCED))
    turn.reply.say(*_names("Removed", changes.removed, MOST_ANNOUNCED))
    turn.reply.say(*first_few(follows, MOST_ANNOUNCED))
    turn.reply.offer("House rules", list_differences())


@action("import_rules", "open", arbitrators_only=True)
def import_rules(turn: Turn, rules: dict[str, Any], removing: bool = False) -> None:
    """With `removing`, the rules and rulings that the campaign has and the file lacks are removed."""
    changes = Changes(removing)
    call = turn.call
    with reading(UNCHANGED):
        top = outermost(turn.catalogue, rules)
    _require_same_game(turn, top)
    with reading(UNCHANGED), turn.unheard():
        wanted = rehearse(turn, top, removing=removing)
        # This action's preview stands for any that a part of it has.
        turn.call = call.model_copy(update={"confirmed": turn.before.revision})
        try:
            match(turn, wanted, top, changes)
            # What these would refuse at Confirm is refused now.
            AFTER_ACTION(turn)
        finally:
            turn.call = call
        follows = [line for line in turn.reply.lines if line]
    other_ways = []
    if removing:
        other_ways.append(preview_again(turn, "Keep what the file lacks", removing=False))
    elif changes.kept:
        other_ways.append(preview_again(turn, "Remove what the file lacks", removing=True))
    count = len(changes.added) + len(changes.changed) + len(changes.removed)
    if not count:
        same = f"Nothing changes: {turn.campaign.name} plays by that file already."
        lines = (same, *changes.notes, *_names("Not in the file, and kept", changes.kept))
        raise NeedsAnswer(*lines, offers=other_ways) if changes.kept else Refusal(*lines)
    paid = quiet("Whatever has been paid or claimed keeps its terms.")
    question = f"Make {counted(count, 'change')} to the rules of {turn.campaign.name}?"
    confirm(turn, question, paid, *_preview(changes, follows), also=other_ways)
    _announce(turn, changes, follows)
