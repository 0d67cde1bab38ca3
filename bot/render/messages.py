"""A report as one or more messages. What does not fit goes on a further page and is never cut."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import BytesIO
from itertools import zip_longest
from typing import Any

import discord

from bot.files.sheets import csv_file
from bot.render.buttons import campaign_of, view_of
from bot.render.markup import markdown
from rules.core.records import NOBODY, Player
from rules.core.report import Download, Report
from rules.core.state import State
from rules.core.text import strong

LONGEST_TITLE, LONGEST_PAGE, MOST_BUTTONS, MOST_PINGS = 256, 4000, 25, 80
PICTURE = "picture.png"
_COLOURS = {"plain": 0x8A8F98, "order": 0x3F8FD9, "chaos": 0xC8372D, "warning": 0xE0A030}


@dataclass(frozen=True)
class Page:
    embed: discord.Embed
    view: discord.ui.View | None
    pings: list[int]
    download: Download | None
    picture: bytes | None = None

    def replacing(self) -> dict[str, Any]:
        """Arguments that turn an existing message into this one."""
        return {"content": None, "embed": self.embed, "view": self.view}

    def new(self) -> dict[str, Any]:
        """Arguments that send it."""
        message: dict[str, Any] = {"embed": self.embed}
        if self.view:
            message["view"] = self.view
        if self.pings:
            message["content"] = " ".join(f"<@{user}>" for user in self.pings)
            users = [discord.Object(user) for user in self.pings]
            message["allowed_mentions"] = discord.AllowedMentions(everyone=False, roles=False, users=users)
        if self.download:
            name = "-".join(re.findall("[a-z0-9]+", self.download.name.lower())) or "campaign"
            message["file"] = discord.File(BytesIO(self.download.data), f"{name}.{self.download.suffix}")
        if self.picture:
            message["file"] = discord.File(
                BytesIO(self.picture), PICTURE, description=self.embed.title or "A picture"
            )
        return message


def _length(text: str) -> int:
    """As Discord counts at its strictest: an emoji is two."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def _fill(parts: Iterable[str], joint: str) -> Iterator[str]:
    taken: list[str] = []
    room = LONGEST_PAGE
    for part in parts:
        if taken and _length(part) > room:
            yield joint.join(taken)
            taken, room = [], LONGEST_PAGE
        taken.append(part)
        room -= max(1, _length(part)) + 1
    yield joint.join(taken)


def _bodies(lines: list[str], state: State) -> list[str]:
    spaced = (line for line, above in zip(lines, ["", *lines], strict=False) if line or above)
    marked = (markdown(line, state) for line in spaced)
    fitting = (
        part for line in marked for part in (_fill(line.split(" "), " ") if len(line) > 1000 else [line])
    )
    # The demo's browser closes up a blank line unless it holds a zero-width space.
    return [body.strip().replace("\n\n", "\n\u200b\n") for body in _fill(fitting, "\n")]


def render(
    report: Report, state: State, prompt: int | None = None, picture: bytes | None = None
) -> list[Page]:
    title, lines = markdown(report.title, state), report.lines
    if _length(title) > LONGEST_TITLE:
        title, lines = "", [strong(report.title), *lines]
    bodies, offers = _bodies(lines, state), list(enumerate(report.offers))
    rows = [offers[at : at + MOST_BUTTONS] for at in range(0, len(offers), MOST_BUTTONS)]
    contents = list(zip_longest(bodies, [[]] * (len(bodies) - 1) + rows))
    campaign = campaign_of(state)
    players = (state.get(Player, number) for number in dict.fromkeys(report.pings))
    pings = [player.user for player in players if player and player.user != NOBODY]
    pages, download = [], csv_file(report.sheet) if report.sheet else report.download
    for index, (body, buttons) in enumerate(contents):
        embed = discord.Embed(
            title=None if index else title or None, description=body or None, colour=_COLOURS[report.tone]
        )
        footer = [report.footer, f"{index + 1} of {len(contents)}" if len(contents) > 1 else ""]
        if any(footer):
            embed.set_footer(text=" · ".join(filter(None, footer)))
        view = view_of(buttons, campaign, prompt) if buttons else None
        if picture and not index:
            embed.set_image(url=f"attachment://{PICTURE}")
        pages.append(
            Page(embed, view, [], None) if index else Page(embed, view, pings[:MOST_PINGS], download, picture)
        )
    return pages
