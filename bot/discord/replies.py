"""From an interaction to its reply. Every interaction is answered, whatever goes wrong."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable
from contextlib import ExitStack, suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any

import discord

from bot.audience import notice_of
from bot.clerk import NeedsPictures, Outcome, Request, Wanted
from bot.discord.channels import Cause, Delay, warnings_about
from bot.discord.live import page_of
from bot.discord.responding import (
    DEFERRED,
    ON_A_PROMPT,
    Interaction,
    arrives,
    defer,
    is_unanswered,
    logging_failure,
    note_answering,
    note_asking,
    send,
    tell,
)
from bot.discord.viewpoint import MemberViewpoint, is_heard
from bot.marks import Mark
from bot.photos.attaching import photos_for
from bot.render.buttons import read_id
from bot.render.forms import answers_in, modal_of
from bot.render.messages import render
from bot.render.photos import Attached
from bot.render.pictures import Drawing, paint
from bot.store.connections import StoreTrouble
from bot.store.live import Live
from rules.core.base.refusals import Interruption, Refusal
from rules.core.base.report import NOTICE, Answer, Call, Offer, Report
from rules.core.base.text import card_link, channel, command, quiet, strong
from rules.core.campaign.arbitrators import move_channel
from rules.core.engine.asker import Person, presides
from rules.core.ledger.state import State

log = logging.getLogger(__name__)

PATIENCE = 2.0
"""Seconds of work after which we defer: Discord allows three for the first response."""
SMALL_FILE = 100_000
"""Bytes. A file in the first response must arrive within those seconds too, so a larger one follows a deferral."""
FORM_SENT = discord.InteractionType.modal_submit
SUGGESTING = discord.InteractionType.autocomplete


def request_of(
    interaction: Interaction, campaign: str | int | None = None, mark: Mark | None = None
) -> Request:
    user = interaction.user
    guild = interaction.guild
    member = user if isinstance(user, discord.Member) else None
    roles = frozenset(role.id for role in member.roles) if member else frozenset()
    rights = interaction.permissions
    owns = guild is not None and guild.owner_id == user.id
    person = Person(user.id, user.display_name, owns or rights.manage_guild or rights.administrator, roles)
    place = tuple(filter(None, (interaction.channel_id, getattr(interaction.channel, "parent_id", None))))
    return Request(
        now=discord.utils.utcnow(),
        server=interaction.guild_id,
        person=person,
        place=place,
        campaign=campaign,
        interaction=interaction.id,
        delayed=tuple(interaction.client.outbox.delays.get(interaction.guild_id or 0, ())),
        viewpoint=MemberViewpoint(member, interaction.channel, place) if member else None,
        mark=mark,
        pressed=message.id if (message := interaction.message) and not message.flags.ephemeral else None,
    )


async def perform(
    interaction: Interaction,
    wanted: Wanted | Awaitable[Wanted],
    *,
    faces: str | None = None,
    campaign: str | int | None = None,
    mark: Mark | None = None,
) -> None:
    """Run one action and reply with its report.

    An action that needs an upload is given as an awaitable, so that a slow download is deferred too.
    """
    bot = interaction.client
    request = request_of(interaction, campaign, mark)
    writing = ExitStack()
    if isinstance(wanted, Answer) and interaction.message and interaction.message.flags.ephemeral:
        note_answering(interaction, wanted.prompt)

    async def act() -> tuple[Outcome, Drawing | None]:
        call = await wanted if isinstance(wanted, Awaitable) else wanted
        if interaction.command and isinstance(call, Call):
            shared = interaction.command.extras.get("any_system")
            typed_as = None if shared else interaction.command.qualified_name.split()[0]
            call = call.model_copy(update={"faces": faces, "typed_as": typed_as})
        outcome = await _with_pictures(interaction, request, call)
        if outcome.report.fetch and not outcome.entry:
            outcome = await bot.builders.preview(request, outcome)
        if outcome.report.chronicle and request.server and not outcome.announced:
            about = outcome.state.campaign.id
            await bot.chronicler.attach(outcome.report, request.server, about, request.now)
        if outcome.live and request.server:
            writing.enter_context(bot.live.left_to_reply(request.server, outcome.live))
        return outcome, await _picture(interaction, outcome)

    with bot.busy(), writing:
        work = asyncio.ensure_future(act())
        await asyncio.wait([work], timeout=PATIENCE)
        if not work.done():
            await defer(interaction)
        outcome, drawing = await work
        if outcome.moved and interaction.guild:
            outcome.report.lines += ["", *warnings_about(interaction.guild, outcome.state.campaign)]
        # The store logs its own trouble. The action stands by now, so "nothing was changed" would be untrue.
        with suppress(StoreTrouble):
            if outcome.live:
                await _reply_live(interaction, request, outcome, outcome.live)
            else:
                await _reply(interaction, request, outcome, drawing)
            writing.close()
            if outcome.report.fetch:
                await _reply(interaction, request, await bot.builders.preview(request, outcome), None)
            if request.server is not None:
                await _follow_through(interaction, request, request.server, outcome)
                if outcome.deleted and outcome.echo:
                    # A deleted campaign has no outbox.
                    page = render(outcome.echo, outcome.state)[0]
                    await bot.channels.post_once(request.server, outcome.state.campaign.channel, page)


async def _with_pictures(interaction: Interaction, request: Request, wanted: Wanted) -> Outcome:
    """Perform an action. An attached picture is fetched only once the action has been found to go through."""
    bot = interaction.client
    attached = bot.uploads.of(request.server, interaction.user.id)
    request = replace(request, uploads=attached.keys())
    try:
        return await bot.clerk.perform(request, wanted)
    except NeedsPictures as needs:
        pictures = {token: await bot.uploads.fetch(token, attached[token]) for token in needs.tokens}
        return await bot.clerk.perform(replace(request, pictures=pictures, rolled=needs.rolled), wanted)


async def _photos(interaction: Interaction, outcome: Outcome, report: Report) -> tuple[Attached, ...]:
    if not (report.photos and interaction.app_permissions.attach_files):
        return ()
    album = interaction.client.cache.store.photos
    return await photos_for(report, album, interaction.guild_id or 0, outcome.state.campaign.id)


async def _picture(interaction: Interaction, outcome: Outcome) -> Drawing | None:
    """Draw the report's picture. If it cannot be attached, the report describes it in words."""
    if (picture := outcome.report.picture) is None or outcome.announced:
        return None
    drawing = await paint(picture) if interaction.app_permissions.attach_files else None
    if drawing is None:
        outcome.report.lines += ["", quiet("I cannot attach the picture here."), picture.alt]
    return drawing


async def _reply(
    interaction: Interaction, request: Request, outcome: Outcome, drawing: Drawing | None
) -> None:
    report = outcome.report
    if report.form and DEFERRED not in interaction.extras and interaction.type is not FORM_SENT:
        modal = modal_of(report.form, outcome.state, outcome.mark, interaction.id)
        await arrives(interaction.response.send_modal(modal))
        return
    if outcome.announced:
        home = outcome.state.campaign.channel
        where = "follows" if home == interaction.channel_id else f"goes to {channel(home)}"
        lines = [f"The announcement {where}."]
        report = Report(title=report.title, lines=lines, private=True, in_place=True, footer=report.footer)
    await _show(interaction, request, outcome, report, drawing)


async def _show(
    interaction: Interaction,
    request: Request,
    outcome: Outcome,
    report: Report,
    drawing: Drawing | None = None,
) -> None:
    # A press may rewrite its own message, but only if both are private or both are public.
    if interaction.message is None or interaction.message.flags.ephemeral != report.private:
        in_place = False
    else:
        in_place = report.in_place or ON_A_PROMPT in interaction.extras
    pages = render(report, outcome.state, interaction.id, drawing, outcome.mark)
    photos = await _photos(interaction, outcome, report)
    pages[-1] = replace(pages[-1], photos=photos)
    download = pages[0].download
    if sum(page.size for page in pages) > SMALL_FILE and is_unanswered(interaction):
        if photos and in_place and report.private:
            # The reply follows as a new message, so the one that was pressed is closed.
            interaction.extras[ON_A_PROMPT] = True
        await defer(interaction)
    is_a_prompt = report.private and any(offer.once for offer in report.offers)
    if is_a_prompt and len(pages) == 1 and is_unanswered(interaction):
        note_asking(interaction)
    sending = asyncio.ensure_future(send(interaction, pages, report.private, in_place))
    shown = await arrives(sending)
    if shown and report.subject.endswith(NOTICE) and (message := sending.result()):
        server = request.server or 0
        campaign = outcome.state.campaign.id
        await interaction.client.live.note_notice(server, campaign, report.subject, request.place[0], message)
    if shown and photos and not report.private and (message := sending.result() or request.pressed):
        where = (request.server or 0, outcome.state.campaign.id, request.place[0], message)
        await interaction.client.live.note_photos(*where, photos)
    if not shown and download and not outcome.entry:
        await tell(interaction, Refusal("Discord did not take the file. Try again in a moment.").report)
    if not shown and outcome.entry and not (report.private or outcome.echo):
        # The action is committed but its reply was lost. Post it, or somebody would do it again.
        await _queue(interaction, outcome, report, tried=request.now)


async def _queue(interaction: Interaction, outcome: Outcome, report: Report, tried: datetime | None) -> None:
    bot = interaction.client
    server = interaction.guild_id or 0
    await bot.outbox.add(server, outcome.state.campaign.id, report, tried)
    bot.clerk.posted.add(server)


async def _reply_live(interaction: Interaction, request: Request, outcome: Outcome, live: Live) -> None:
    """Reply with a live message's content. If the reply is not that message, a later round updates the message."""
    bot = interaction.client
    server = request.server or 0
    report = outcome.report
    state = outcome.state
    page = replace(
        page_of(outcome, live.subject, report.pings), photos=await _photos(interaction, outcome, report)
    )
    is_first = not (live.message or live.tried)
    is_at_home = request.viewpoint is None or request.viewpoint.is_heard_in(state.campaign)
    is_pressed = is_at_home and live.message is not None and live.message == request.pressed
    jump = [card_link(server, live.channel, live.message)] if live.channel and live.message else []
    place = interaction.guild and interaction.guild.get_channel_or_thread(live.channel or 0)
    if place and not is_heard(place, state.campaign):
        # It is about to be taken down, and posted afresh in the campaign's channel.
        jump = []
    notice = None
    if outcome.entry and (report.notice or report.pings) and not is_first:
        notice = notice_of(state.campaign, report, outcome.entry)
        notice.lines = [*notice.lines, *jump]

    if live.message and is_pressed and DEFERRED not in interaction.extras:
        if await arrives(send(interaction, [page], private=False, in_place=True)):
            await bot.live.note_shown(server, live, page, state.revision, live.message)
    elif is_at_home and is_first:
        if page.size > SMALL_FILE and is_unanswered(interaction):
            await defer(interaction)
        with logging_failure():
            if message := await send(interaction, [page], private=False):
                await bot.live.note_shown(server, live, page, state.revision, message, request.place[0])
    elif is_at_home and notice and not is_pressed:
        if interaction.message and interaction.message.flags.ephemeral:
            # The private message that was pressed is out of date now.
            interaction.extras[ON_A_PROMPT] = True
        await _show(interaction, request, outcome, notice)
        return
    else:
        copy = report.model_copy(update={"private": True, "pings": [], "lines": [*report.lines, *jump]})
        await _show(interaction, request, outcome, copy)
    if notice and notice.pings:
        if is_at_home:
            await _show(interaction, request, outcome, notice)
        else:
            await _queue(interaction, outcome, notice, tried=None)


async def _follow_through(interaction: Interaction, request: Request, server: int, outcome: Outcome) -> None:
    """Post what the action announced, and tell an Arbitrator of anything that cannot be posted.

    A campaign that has just been given a channel gets its board there at once, which proves that the bot can post.
    """
    bot = interaction.client
    refused = {}
    if interaction.guild:
        bot.housekeeper.note_use(server, request.now)
        if outcome.moved:
            campaign = outcome.state.campaign
            if delay := await bot.live.try_board(server, campaign.channel, request.now):
                refused[campaign.id] = delay
    insist = bool(await _held_up(interaction, request, server, {}))
    await bot.scheduler.publish(server, request.now, insist=insist)
    for state, cause, mark in await _held_up(interaction, request, server, refused):
        report = Report(title="Announcements are waiting", tone="warning")
        report.lines = [
            f"I cannot post for {strong(state.campaign.name)}: {cause.what}. Nothing is lost.",
            cause.remedy,
        ]
        if request.place and state.campaign.channel != request.place[0] and bot.get_guild(server):
            move_here = move_channel(request.place[0])
            report.offers = [Offer(label="Post them here", call=move_here, weight="main")]
        await tell(interaction, report, state, mark)


async def _held_up(
    interaction: Interaction, request: Request, server: int, boards: dict[int, Delay]
) -> list[tuple[State, Cause, str]]:
    """The state, cause and restore mark of each campaign that this person arbitrates and whose posts are blocked."""
    bot = interaction.client
    found = []
    for number, delay in (boards | bot.outbox.delays.get(server, {})).items():
        async with bot.cache.lock(server):
            directory = await bot.cache.directory(server)
            if delay.cause and number in directory.campaigns:
                state = await bot.cache.state(server, number)
                if presides(request.person, state, directory.server):
                    found.append((state, delay.cause, directory.server.restore_mark))
    return found


async def admit(interaction: Interaction) -> bool:
    """Whether to handle an interaction: not if the bot is stopping, or has had it already."""
    if not interaction.client.is_first_delivery(interaction.id):
        return False
    if (stopping := interaction.client.scheduler.stopping) and interaction.type is not SUGGESTING:
        restarting = Refusal("I am restarting. Nothing was changed: try again in a moment.")
        await tell(interaction, restarting.report)
    return not stopping


def _token_of(interaction: Interaction, sent: dict[str, Any], number: str) -> str:
    """The token of a picture that was uploaded in a form."""
    attachment = discord.Attachment(data=sent["resolved"]["attachments"][number], state=interaction._state)
    return interaction.client.uploads.note(interaction, attachment)


async def press(interaction: Interaction) -> None:
    """Handle a pressed button or a sent form, even one from before a restart."""
    try:
        data: dict[str, Any] = dict(interaction.data or ())
        custom_id = data["custom_id"]
        campaign, wanted, mark = read_id(custom_id)
        if interaction.type is FORM_SENT:
            answers = answers_in(data["components"], partial(_token_of, interaction, data))
            if isinstance(wanted, Call):
                wanted = wanted.model_copy(update={"answers": answers})
            else:
                wanted = replace(wanted, answers=answers)
        # A button of no campaign, such as the welcome's, holds no id that a restore could give out again.
        await perform(interaction, wanted, campaign=campaign, mark=None if campaign == 0 else mark)
    except Exception as error:
        await apologise(interaction, error)


async def apologise(interaction: Interaction, error: BaseException) -> None:
    if isinstance(error, Interruption):
        await tell(interaction, error.report)
        return
    reference = secrets.token_hex(4)
    log.error("Error %s on server %s", reference, interaction.guild_id, exc_info=error)
    lines = [
        f"Look at {command('campaign history')} before you try again.",
        f"If it keeps happening, give whoever hosts the bot this reference: {strong(reference)}",
    ]
    await tell(interaction, Report(title="Something went wrong on my side", lines=lines, tone="warning"))
