"""A report as one or more messages. What does not fit goes on a further page and is never cut."""

import re
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from io import BytesIO
from itertools import zip_longest
from typing import Any, TypeVar

import discord
from discord.utils import as_chunks

from bot.render.buttons import campaign_of, marks_of, view_of
from bot.render.markup import markdown
from bot.render.photos import Attached, embeds_with, keys_in
from bot.render.pictures import Drawing
from rules.core.base.report import BOARD, Download, Report
from rules.core.base.text import length, quiet, shortened, strong
from rules.core.ledger.records import NOBODY, Player
from rules.core.ledger.state import State

LONGEST_TITLE = 256
LONGEST_PAGE = 4000
MOST_BUTTONS = 25
MOST_PINGS = 80
PICTURE = "picture.png"
LONGEST_ALT = 1024
_WORD = re.compile(rf"(?:\\.|[^ ]){{1,{LONGEST_PAGE // 3}}}")
"""A word, or as much of one as is sure to fit on a page. An escape stays with its sign."""
T = TypeVar("T")
COLOURS = {"plain": 0x8A8F98, "blue": 0x3F8FD9, "red": 0xC8372D, "warning": 0xE0A030}


@dataclass(frozen=True)
class Page:
    embed: discord.Embed
    view: discord.ui.View | None
    pings: Sequence[int] = ()
    role: int | None = None
    download: Download | None = None
    png: bytes | None = None
    alt: str = ""
    photos: Sequence[Attached] = ()

    @property
    def size(self) -> int:
        """The bytes that sending it uploads."""
        files = (
            self.download.data if self.download else b"",
            self.png or b"",
            *(p.data for p in self.photos),
        )
        return sum(map(len, files))

    def _embeds(self, embed: discord.Embed) -> dict[str, Any]:
        embeds = embeds_with(embed, self.photos)
        return {"embeds": embeds} if embeds[1:] else {"embed": embeds[0]}

    def replacing(self, has: str = "") -> dict[str, Any]:
        """Arguments that turn an existing message into this one.

        `has` holds the key of each photo that is attached to it. If those are this page's, none is uploaded again.
        """
        message = {"content": None, "view": self.view, **self._embeds(self.embed)}
        keys = {photo.key for photo in self.photos}
        if keys and keys == set(keys_in(has)):
            return message
        return message | {"attachments": [photo.file() for photo in self.photos]}

    def new(self) -> dict[str, Any]:
        """Arguments that send this page as a new message."""
        message: dict[str, Any] = {}
        embed = self.embed
        if self.view:
            message["view"] = self.view
        if self.pings or self.role:
            roles = [self.role] if self.role else []
            message["content"] = " ".join([*(f"<@&{r}>" for r in roles), *(f"<@{u}>" for u in self.pings)])
            message["allowed_mentions"] = discord.AllowedMentions(
                everyone=False,
                roles=[*map(discord.Object, roles)] or False,
                users=[*map(discord.Object, self.pings)],
            )
        files = []
        if self.download:
            name = "-".join(re.findall("[a-z0-9]+", self.download.name.lower())) or "campaign"
            files.append(discord.File(BytesIO(self.download.data), f"{name}.{self.download.suffix}"))
        if self.png:
            embed = embed.copy().set_image(url=f"attachment://{PICTURE}")
            files.append(discord.File(BytesIO(self.png), PICTURE, description=self.alt))
        files += [photo.file() for photo in self.photos]
        message |= self._embeds(embed)
        return message | {"files": files} if files else message

    async def send(self, sending: Callable[..., Awaitable[T]]) -> T:
        """Send this page. If Discord refuses its picture, or a file beside that, the text still goes."""
        try:
            return await sending(**self.new())
        except discord.HTTPException as error:
            if not ((self.png or self.photos) and error.status in (400, 413)):
                raise
            return await sending(**replace(self, png=None, download=None, photos=()).new())


def _fill(parts: Iterable[str], joint: str) -> Iterator[str]:
    """Join the parts into as few texts as will each fit on a page."""
    taken: list[str] = []
    room = LONGEST_PAGE
    for part in parts:
        if taken and length(part) > room:
            yield joint.join(taken)
            taken = []
            room = LONGEST_PAGE
        taken.append(part)
        room -= max(1, length(part)) + 1
    yield joint.join(taken)


def _bodies(lines: list[str], state: State) -> list[str]:
    spaced = (line for line, above in zip(lines, ["", *lines], strict=False) if line or above)
    marked = (markdown(line, state) for line in spaced)
    fitting: list[str] = []
    for line in marked:
        fitting += _fill(_WORD.findall(line), " ") if length(line) > LONGEST_PAGE else [line]
    # The demo's browser closes up a blank line unless it holds a zero-width space.
    return [body.strip().replace("\n\n", "\n\u200b\n") for body in _fill(fitting, "\n")]


def with_key(report: Report, drawing: Drawing | None) -> Report:
    """The report, ending with the key to its picture if that has one."""
    if not (drawing and drawing.key):
        return report
    return report.model_copy(update={"lines": [*report.lines, "", quiet("In the picture:"), *drawing.key]})


def render(
    report: Report, state: State, prompt: int | None = None, drawing: Drawing | None = None, mark: str = ""
) -> list[Page]:
    """A report's pages. `mark` is the server's restore mark, for the buttons."""
    report = with_key(report, drawing)
    png = drawing.png if drawing else None
    title = markdown(report.title, state)
    lines = report.lines
    if length(title) > LONGEST_TITLE:
        title = ""
        lines = [strong(report.title), *lines]
    bodies = _bodies(lines, state)
    campaign = campaign_of(state)
    marks = [mark] if report.subject == BOARD else marks_of(state, mark)
    # The buttons begin on the last page of text.
    rows = [*[()] * (len(bodies) - 1), *as_chunks(enumerate(report.offers), MOST_BUTTONS)]
    players = (state.get(Player, number) for number in dict.fromkeys(report.pings))
    users = (player.user for player in players if player and player.user != NOBODY)
    pings = list(as_chunks(users, MOST_PINGS))
    if not report.expires:
        # Only a reminder, which is there to notify, is worth a further message of nothing but pings.
        pings = pings[: len(bodies)]
    contents = list(zip_longest(bodies, rows, pings))
    pages = []
    for index, (body, buttons, pinged) in enumerate(contents):
        embed = discord.Embed(
            title=None if index else title or None, description=body or None, colour=COLOURS[report.tone]
        )
        footer = [report.footer, f"{index + 1} of {len(contents)}" if len(contents) > 1 else ""]
        if any(footer):
            embed.set_footer(text=" · ".join(filter(None, footer)))
        pages.append(
            Page(embed, view_of(buttons, campaign, prompt, marks) if buttons else None, pinged or ())
        )
    if report.download or png or report.role:
        alt = shortened(report.picture.alt, LONGEST_ALT) if report.picture else ""
        pages[0] = replace(pages[0], role=report.role, download=report.download, png=png, alt=alt)
    return pages


def render_one(report: Report, state: State, rest: str, mark: str = "") -> Page:
    """A report as a single page, for a message that is edited. If it is cut short, `rest` is its last line."""
    lines = report.lines
    report = report.model_copy(update={"offers": report.offers[:MOST_BUTTONS]})
    while len(pages := render(report, state, mark=mark)) > 1:
        lines = lines[: len(lines) * 7 // 8]
        report = report.model_copy(update={"lines": [*lines, "", rest]})
    return pages[0]
