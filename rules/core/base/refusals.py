"""The ways in which an action stops short. Each is worded for the player, and none has changed anything."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rules.core.base.report import Form, Offer, Report


class Interruption(Exception):
    """Whatever stops an action short. Its report goes, in private, to whoever asked."""

    def __init__(self, *lines: str, title: str = "", offers: Sequence[Offer] = ()) -> None:
        super().__init__("\n".join(lines))
        self.report = Report(title=title, lines=[*lines], offers=[*offers], tone="warning", private=True)


class Refusal(Interruption):
    """The action cannot be done, and the report says why."""

    places: tuple[str, ...] = ()
    """The places that `naming` has put before its cause, outermost first."""
    cause: str = ""
    """Its first line without those places, if it has any."""


class Forbidden(Refusal):
    """A refusal by a rule of the game. Its one button is an Arbitrator's Override."""


class NeedsAnswer(Interruption):
    """A question, whose buttons carry on with the action."""


class NeedsConfirming(Interruption):
    """A preview of what the action would do."""


class NeedsForm(Interruption):
    """Where a form cannot open at once, the player gets a message with a button that opens it."""

    def __init__(self, form: Form) -> None:
        button = Offer(label="Open", call=form.call.model_copy(update={"seen": None}), once=form.stored)
        super().__init__("There is a form to fill in.", title=form.title, offers=[button])
        self.form = self.report.form = form


@contextmanager
def naming(place: str, separator: str = ": ") -> Iterator[None]:
    """Put a place in a file, such as “Line 4”, before the cause of any refusal that is raised inside."""
    try:
        yield
    except Refusal as refusal:
        cause, *more = refusal.report.lines
        named = Refusal(f"{place}{separator}{cause}" if place else cause, *more)
        named.places = (place, *refusal.places)
        named.cause = refusal.cause or cause
        raise named from None
