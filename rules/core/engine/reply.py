"""The report that an action writes as it goes."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import Field

from rules.core.base.lines import Line, Role, Section
from rules.core.base.report import Call, Offer, Report, Sheet, Weight
from rules.core.base.text import strong
from rules.core.ledger.records import Gang


class Reply(Report):
    """A report that is being written. Its title is also the entry's line in the history, so must make sense alone."""

    said: list[str] = Field(default_factory=list, exclude=True)
    """The lines that are kept in the journal."""
    sections: dict[Section, int] = Field(default_factory=dict, exclude=True)
    """The place in `said` at which each of an announcement's later sections begins."""
    sheet: Sheet | None = Field(default=None, exclude=True)
    """Rows for the clerk to turn into the report's download."""
    if_refused: Offer | None = Field(default=None, exclude=True)
    """A button, such as Back to the form, that is added to any later refusal which has none of its own."""

    def say(self, *lines: str) -> None:
        """Part of what happened: shown now, and kept in the journal."""
        self.said.extend(lines)
        self.lines.extend(lines)

    def show(self, *lines: str) -> None:
        """How things stand, or what to do next: shown now, and not kept."""
        self.lines.extend(lines)

    @contextmanager
    def in_details(self) -> Iterator[None]:
        """What is said inside is kept in the journal, and shown only under Details."""
        shown = len(self.lines)
        yield
        del self.lines[shown:]

    def tell(self, gang: Gang, news: str) -> None:
        self.say(Line(f"{strong(gang.name)}: {news}", "account", gang.name))

    def heading(self, text: str, role: Role = "heading") -> None:
        self.say("", Line(strong(text), role))

    def begin(self, section: Section) -> None:
        self.sections[section] = len(self.said)

    def offer(self, label: str, call: Call, weight: Weight = "plain", *, on_notice: bool = False) -> None:
        if all(offer.call != call for offer in self.offers):
            self.offers.append(Offer(label=label, call=call, weight=weight, on_notice=on_notice))

    def ping(self, *players: int) -> None:
        """Notify these players, unless one is the person who asked."""
        self.pings.extend(players)
