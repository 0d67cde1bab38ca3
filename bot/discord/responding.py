"""Giving Discord the response to an interaction, and what follows it."""

import logging
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import discord

from bot.discord.services import Services
from bot.network import NETWORK_ERRORS
from bot.render.messages import Page, render
from bot.render.photos import pictures_in
from rules.core.base.report import Report
from rules.core.ledger.state import State

log = logging.getLogger(__name__)

Interaction = discord.Interaction[Services]

ALREADY_ANSWERED = 40060
PROMPTS_REMEMBERED = 100
DEFERRED = "deferred"
"""This and the next three are keys of an interaction's `extras`."""
ANSWERED = "answered"
ON_A_PROMPT = "on a prompt"
ASKED_BY = "asked by"
DONE = "Done."
EMPTIED: dict[str, Any] = {"embed": None, "view": None, "attachments": []}


@contextmanager
def logging_failure() -> Iterator[None]:
    try:
        yield
    except NETWORK_ERRORS as error:
        log.warning("Cannot answer an interaction: %s", error)


async def arrives(sending: Awaitable[object]) -> bool:
    """Make a request, and say whether Discord took it."""
    with logging_failure():
        await sending
        return True
    return False


async def defer(interaction: Interaction) -> None:
    # Even if this seems to fail, it may have arrived.
    interaction.extras[DEFERRED] = True
    await arrives(interaction.response.defer(ephemeral=True, thinking=ON_A_PROMPT not in interaction.extras))


def is_unanswered(interaction: Interaction) -> bool:
    return not (interaction.extras.keys() & {DEFERRED, ANSWERED} or interaction.response.is_done())


def note_asking(interaction: Interaction) -> None:
    """Remember an interaction whose response is a prompt, since it can edit that prompt for 15 minutes."""
    asking = interaction.client.asking
    asking[interaction.id] = interaction
    if len(asking) > PROMPTS_REMEMBERED:
        del asking[next(iter(asking))]


def note_answering(interaction: Interaction, prompt: int) -> None:
    interaction.extras[ON_A_PROMPT] = True
    if (asked_by := interaction.client.asking.pop(prompt, None)) and not asked_by.is_expired():
        interaction.extras[ASKED_BY] = asked_by


async def send(
    interaction: Interaction, pages: list[Page], private: bool, in_place: bool = False
) -> int | None:
    """Send the pages as the response, or after it. Gives the last one's id, if it is new and Discord has told it."""
    response = interaction.response
    (first, *rest) = pages
    message = None
    # A public answer also closes its prompt. If the interaction that asked can close it, the answer goes first.
    asked_by = None if private else interaction.extras.pop(ASKED_BY, None)
    if interaction.extras.get(DEFERRED):
        # A deferral is private, and cannot be made public afterwards.
        interaction.extras[DEFERRED] = False
        await interaction.edit_original_response(content="Here it is." if private else DONE, **EMPTIED)
    if not is_unanswered(interaction):
        rest = pages
    else:
        try:
            if ON_A_PROMPT in interaction.extras and not (private or asked_by):
                rest = pages
                await response.edit_message(content=DONE, **EMPTIED)
            elif in_place:
                has = pictures_in(interaction.message.embeds) if interaction.message else ""
                await response.edit_message(**first.replacing(has))
            else:
                message = (await first.send(partial(response.send_message, ephemeral=private))).message_id
        except discord.HTTPException as error:
            # "Already answered" only means that discord.py retried a response that had in fact arrived.
            if error.code != ALREADY_ANSWERED:
                raise
            interaction.extras[ANSWERED] = True
        if asked_by:
            await arrives(asked_by.edit_original_response(content=DONE, **EMPTIED))
    for page in rest:
        message = (await page.send(partial(interaction.followup.send, ephemeral=private, wait=True))).id
    return message


async def tell(interaction: Interaction, report: Report, state: State | None = None, mark: str = "") -> None:
    await arrives(send(interaction, render(report, state or State(), mark=mark), private=True))
