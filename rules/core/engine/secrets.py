"""Names that only Arbitrators may know for now.

A feature leaves its secrets out of what it writes. This is the net under that: it puts an alias in place of any that
is left, as in an entry from before the name was a secret, or in another house rule that mentions it.
"""

import re
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from rules.core.base.lines import Line
from rules.core.base.names import fold
from rules.core.base.report import Report
from rules.core.base.text import MARK
from rules.core.engine.asker import presides
from rules.core.engine.points import Items, Sources
from rules.core.engine.reply import Reply
from rules.core.engine.showing import EVERYONE
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang


class Secret(NamedTuple):
    name: str
    alias: str
    in_the_book: bool
    """Anyone can read the name in the book. What is secret is that the alias stands for it."""


SECRETS = Items[Secret]("the names that players may not know yet")
OPEN_NAMES = Sources[[Turn], str]("the names that are left whole, even if a secret one is a part of them")


def may_know(turn: Turn) -> bool:
    """Whether secrets may go in a reply, so long as it is private."""
    return presides(turn.person, turn.state, turn.server) and EVERYONE not in turn.call.args


def is_kept_in_the_dark(turn: Turn) -> bool:
    return bool(turn.rules[SECRETS]) and not may_know(turn)


def known_to_asker(turn: Turn, names: Iterable[str], *, or_in_the_book: bool = False) -> list[str]:
    """The names, less those that are kept from the asker."""
    secrets = turn.rules[SECRETS] if turn.in_campaign else ()
    kept = {s.name for s in secrets if not (or_in_the_book and s.in_the_book)}
    return list(names) if not kept or may_know(turn) else [name for name in names if name not in kept]


def veil_of(
    turn: Turn, besides: Collection[str] = (), *, spares_quotes: bool = False
) -> Callable[[str], str]:
    """A function that gives a text with an alias in place of each secret name.

    What is in quotation marks is someone's own words. To veil a player's would spoil them, and confirm a guess.
    """
    aliases = {secret.name: secret.alias for secret in turn.rules[SECRETS] if secret.name not in besides}
    if not aliases:
        return lambda text: text
    # As in a headline.
    aliases = {name.upper(): alias for name, alias in aliases.items()} | aliases
    others = (*turn.state.names(Gang).values(), *OPEN_NAMES(turn), turn.campaign.name)
    longer = (other for other in others if any(name in other for name in aliases))
    names = sorted({*aliases, *longer}, key=len, reverse=True)
    spared = f"{MARK.pattern}|“[^“”]*(?:”|$)" if spares_quotes else MARK.pattern
    pattern = re.compile(rf"{spared}|(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")

    def veil(text: str) -> str:
        if (veiled := pattern.sub(lambda found: aliases.get(found[0], found[0]), text)) == text:
            return text
        return Line(veiled, text.role, text.whose) if isinstance(text, Line) else veiled

    return veil


def _veil_report(report: Report, veil: Callable[[str], str]) -> None:
    report.title = veil(report.title)
    report.lines = [*map(veil, report.lines)]
    report.offers = [offer.model_copy(update={"label": veil(offer.label)}) for offer in report.offers]
    for row in report.sheet.rows if isinstance(report, Reply) and report.sheet else ():
        row[:] = [veil(cell) if isinstance(cell, str) else cell for cell in row]
    if report.notice:
        _veil_report(report.notice, veil)


def keep_secrets(turn: Turn, report: Report, *, of_the_books: bool) -> None:
    """Veil a reply or a refusal. `of_the_books` is for a roll or a look-up, which must give the book as it is."""
    if not (turn.in_campaign and turn.rules[SECRETS]):
        return
    is_kept = report is turn.reply and bool(turn.state.touched)
    is_a_ruling = is_kept and may_know(turn)
    typed = {fold(value) for value in turn.call.args.values() if isinstance(value, str)}
    secrets = turn.rules[SECRETS]
    if is_a_ruling and turn.call.typed_as and not (report.private or report.subject):
        # Anyone can see what was typed for a public reply, so the news is posted apart from the command.
        turn.orders.announce |= any(fold(secret.name) in text for secret in secrets for text in typed)
    if is_kept:
        veil = veil_of(turn, spares_quotes=not is_a_ruling)
        turn.entry.title = veil(turn.entry.title or report.title)
        turn.entry.overrode = [*map(veil, turn.entry.overrode)]
        turn.reply.said = [*map(veil, turn.reply.said)]
    is_private = report is not turn.reply or (report.private and not turn.orders.announce)
    if is_private and may_know(turn):
        return
    # To answer a guess with an alias would tell that it was right.
    guesses = () if is_kept else typed
    besides = {s.name for s in secrets if fold(s.name) in guesses or (of_the_books and s.in_the_book)}
    _veil_report(report, veil_of(turn, besides, spares_quotes=not is_a_ruling))
