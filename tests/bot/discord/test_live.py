"""Live messages, tried on a planted card that shows a gang's Meat. The reason for an adjustment steers it."""

import asyncio
import sqlite3
from contextlib import closing
from dataclasses import replace

import discord
import pytest

from bot.render.messages import render
from bot.store import live, schema
from bot.store.queries import Store
from rules.core.base.report import Call, Report
from rules.core.engine.actions import ACTIONS, action
from rules.core.engine.asking import confirm
from rules.core.ledger.records import Player
from rules.core.ledger.state import State
from tests.bot.test_access import thread_of
from tests.bot.test_restored_buttons import back_up, restore
from tests.released.reunion import RELEASED, unpack
from tests.support.club import START, labels_of, new_bot, text_of

EDIT, SEND = ("PATCH", "/channels/*/messages/*"), ("POST", "/channels/*/messages")
RESPOND = ("POST", "/interactions/*/*/callback")


def draw(turn, number=1):
    gang, reply = turn.gang(number), turn.reply
    reply.title, reply.lines = f"{gang.resources.get('meat', 0)} Meat", []
    reply.subject, reply.in_place = f"gang {number}", True
    for label in ("more", "ping", "again", "ask and ping"):
        reply.offer(label, Call(action="adjust_gang", args={"how": label}))


def steer(turn, how):
    if "ask" in how:
        confirm(turn, "Sure?")
    if "again" not in how:
        turn.count(turn.gang(1), "resources", 1, "meat")
    if "ping" in how:
        turn.reply.ping(turn.gang(2).player)
    if "behind" in how:
        turn.reply.title, turn.reply.private = "Bought", True
        turn.orders.live += [f"gang {number}" for number in (1, 2, 3, 4) if number == 1 or "all" in how]
        return
    draw(turn)
    turn.reply.private = "copy" in how
    if "ping" in how:
        turn.reply.notice = Report(title="News")
    if "early" in how:
        turn.reply.subject = "challenge 9"
    if "later" in how:
        turn.reply.formerly = "challenge 9"
    if "released" in how:
        turn.reply.subject = ""


@pytest.fixture
async def club(club, monkeypatch):
    show_live = ACTIONS["show_live"]

    def show(turn, subject):
        if subject == "board":
            show_live.run(turn, subject)
        else:
            draw(turn, 1 if subject == "challenge 9" else int(subject.split()[1]))
            turn.reply.formerly = "challenge 9" if subject == "gang 1" else ""

    monkeypatch.setitem(ACTIONS, "show_live", replace(show_live, run=show))
    monkeypatch.delitem(ACTIONS, "adjust_gang")
    action("adjust_gang")(lambda turn, how="", reason="x", resource="", amount=0: steer(turn, how or reason))
    await club.wait(seconds=10)
    return club


async def act(club, how="more", **options):
    return await club.order("gang adjust", resource="meat", amount=1, reason=how, **options)


def card(club, channel=None):
    (message,) = club.cards("gang 1", channel)
    return message


def meat(club, channel=None):
    return int(card(club, channel).embeds[0].title.split()[0])


def requests(club, method):
    return [r for r in club.env.http_requests if r.method == method and r.path.startswith("/channels")]


def public(club):
    return [message for message in club.channel.history() if not message.flags.ephemeral]


async def test_a_reply_is_the_card_and_a_press_edits_it_with_no_other_request(club):
    before = len(requests(club, "PATCH")), len(requests(club, "POST"))
    first = await act(club, "ping")
    assert first.message.content == f"<@{club.chaos.id}>" and card(club).id == first.message.id
    assert len((await club.order.press(first, "more")).messages) == 1 and meat(club) == 2
    _, notice = (await club.order.press(first, "ping")).messages
    assert notice.content == f"<@{club.chaos.id}>" and "News" in text_of(notice) and meat(club) == 3
    assert before == (len(requests(club, "PATCH")), len(requests(club, "POST")))


async def test_a_command_edits_the_card_and_links_to_it(club):
    await act(club)
    jump = card(club).jump_url
    word, notice = await act(club), await act(club, "ping")
    assert word.private and jump in word and meat(club) == 3
    assert not notice.private and jump in notice and notice.message.content == f"<@{club.chaos.id}>"
    assert (await act(club, "copy")).private and meat(club) == 4


async def test_showing_it_again_leaves_one_card(club):
    await act(club)
    shown = await act(club, "again")
    assert card(club).id == shown.message.id
    await act(club)
    assert meat(club) == 2


@pytest.mark.parametrize("how", ["later", "behind"])
async def test_a_later_subject_takes_over_the_message(club, how):
    first = await act(club, "early")
    if how == "behind":
        club.sql("UPDATE live SET behind = 0")
    await act(club, how)
    assert card(club).id == first.message.id and meat(club) == 2 and not club.cards("challenge 9")


async def test_a_released_card_is_adopted(club):
    old = await act(club, "released")
    await club.order.press(old, "more")
    await act(club)
    assert card(club).id == old.message.id and meat(club) == 3


async def test_typed_elsewhere_it_is_in_the_campaigns_channel_and_still_notifies(club):
    lobby, before = club.guild.create_text_channel("lobby"), len(public(club))
    assert (await act(club, "ping", where=lobby)).private and card(club).content == f"<@{club.chaos.id}>"
    assert (await act(club, where=lobby)).private and meat(club) == 2 and len(public(club)) == before + 1
    await act(club, "ping", where=lobby)
    assert card(club).jump_url in text_of(notice := public(club)[-1]) and notice.content


async def test_a_card_stays_in_its_thread_and_comes_home_if_that_is_deleted(club):
    thread = await thread_of(club, club.channel)
    await act(club, where=thread)
    await act(club)
    assert meat(club, thread) == 2 and not club.cards("gang 1")
    await club.env.bot.get_channel(thread.id).edit(archived=True)
    await act(club)
    assert meat(club, thread) == 3
    await (await club.env.bot.fetch_channel(thread.id)).delete()
    await act(club)
    assert meat(club) == 4


@pytest.mark.parametrize("pressed", [False, True])
async def test_a_card_follows_a_moved_campaign_when_it_changes_and_outlasts_a_deleted_one(club, pressed):
    first = await act(club)
    old, club.channel = club.channel, club.guild.create_text_channel("new")
    await club.arbitrator.does("arbitrator channel")
    assert meat(club, old) == 1
    assert (await (club.order.press(first, "more") if pressed else act(club))).private
    await club.arbitrator.confirms("arbitrator delete")
    await club.wait(seconds=10)
    assert meat(club) == 2 and not club.cards("gang 1", old) and not club.sql("SELECT * FROM live")


async def test_an_ordered_message_is_posted_kept_current_and_brought_back(club):
    assert (await act(club, "behind")).private and meat(club) == 1
    await club.arbitrator.confirms("arbitrator undo", reason="a slip")
    assert meat(club) == 0
    club.env.backend.delete_message(club.channel.id, card(club).id)
    await act(club, "behind")
    assert meat(club) == 1 and not card(club).pinned


async def test_an_edit_that_would_change_nothing_is_skipped(club):
    await act(club, "behind all")
    before = len(requests(club, "PATCH"))
    await act(club, "behind all")
    assert len(requests(club, "PATCH")) == before + 1


async def test_writes_to_a_channel_wait_after_the_first_few(club, monkeypatch):
    waits, sleep = [], asyncio.sleep

    async def skipped(seconds):
        waits.append(seconds)
        await sleep(0 if seconds > 50 else seconds)

    club.env.bot.channels.channel_gap = 100
    monkeypatch.setattr(asyncio, "sleep", skipped)
    await act(club, "behind all")
    assert len([wait for wait in waits if wait > 50]) == 1 and club.cards("gang 4")


async def test_presses_at_once_end_as_the_latest(club):
    shown = (await act(club)).message
    await club.at_once(*(member.actor.click(shown, label="more") for member in (club.order, club.chaos)))
    assert meat(club) == 3


async def test_an_older_edit_that_lands_last_is_mended(club, monkeypatch):
    shown, edit = (await act(club)).message, discord.InteractionResponse.edit_message

    async def slow(response, **contents):
        while contents["embed"].title == "2 Meat" and meat(club) < 3:
            await asyncio.sleep(0.001)
        return await edit(response, **contents)

    monkeypatch.setattr(discord.InteractionResponse, "edit_message", slow)
    await club.at_once(*(member.actor.click(shown, label="more") for member in (club.order, club.chaos)))
    assert meat(club) == 3


async def test_two_first_replies_at_once_make_one_card(club):
    options = {"resource": "meat", "amount": 1, "reason": "more"}
    await club.at_once(
        *(m.actor.slash(club.channel, "gang adjust", **options) for m in (club.order, club.chaos))
    )
    assert meat(club) == 2


async def test_a_reply_that_fails_ends_as_one_card_with_its_pings(club):
    club.env.inject_error(*RESPOND, status=404, code=10062)
    await club.order.actor.slash(club.channel, "gang adjust", resource="meat", amount=1, reason="ping")
    assert meat(club) == 1 and card(club).content == f"<@{club.chaos.id}>"
    club.env.inject_error(*RESPOND, status=404, code=10062, times=2)
    await club.order.actor.click(card(club), label="ping")
    assert meat(club) == 2 and "News" in text_of(public(club)[-1])


@pytest.mark.parametrize("how", ["more", "behind"])
async def test_one_that_arrived_but_was_not_noted_is_found_after_a_restart(club, how, monkeypatch, errors):
    def killed(*_):
        raise RuntimeError("killed")

    with monkeypatch.context() as patch:
        patch.setattr(live, "note_posted", killed)
        await act(club, how)
    assert "killed" in errors.take()
    await club.wait(hours=3, bot_down=True)
    await club.restart()
    await act(club)
    assert meat(club) == 2


async def test_an_outage_is_waited_out_and_its_changes_make_one_edit(club):
    await act(club)
    club.env.inject_error(*EDIT, status=503)
    before = len(requests(club, "PATCH"))
    for _ in range(4):
        await act(club)
    assert meat(club) == 1
    await club.wait(seconds=15)
    assert meat(club) == 5 and len(requests(club, "PATCH")) == before + 2


async def test_one_that_discord_refuses_holds_up_no_other(club):
    club.env.inject_error(*SEND, status=400, code=200000)
    await act(club, "behind all")
    assert not club.cards("gang 1") and club.cards("gang 4")
    await club.wait(hours=1)
    assert meat(club) == 1


async def test_after_a_restore_the_latest_few_get_working_buttons(club, monkeypatch):
    await act(club, "behind all")
    monkeypatch.setattr(live, "REDRAWN_AFTER_RESTORE", 3)
    back_up(club)
    await restore(club)
    await club.order.refused_press(card(club), "more", "out of date")
    await club.order.press(club.cards("gang 4")[0], "more")
    assert meat(club) == 1 + 1 and not (await club.order.press(card(club), "more")).private


@pytest.mark.parametrize("when", ["at once", "deferred", "after a restart", "an hour later"])
async def test_a_used_preview_loses_its_buttons(club, monkeypatch, when):
    preview, commit, deferred = await act(club, "ask"), Store.commit, when == "deferred"
    if when == "after a restart":
        club.env.bot.asking.clear()
    if when == "an hour later":
        await club.wait(hours=1)

    async def slow(*args):
        await asyncio.sleep(0.05)
        return await commit(*args)

    if deferred:
        monkeypatch.setattr("bot.discord.replies.PATIENCE", 0.01)
        monkeypatch.setattr(Store, "commit", slow)
    done = await club.order.actor.click(preview.message, label="Confirm")
    assert done.deferred == deferred
    assert preview.is_closed and text_of(preview.message) == "Done."
    shown = [done.response] if when == "at once" else done.followups
    assert [message.id for message in shown] == [card(club).id]


@pytest.mark.parametrize("deferred", [False, True])
async def test_closing_a_prompt_leaves_the_card_whose_button_asked_it(club, monkeypatch, deferred):
    await act(club)
    preview = await club.order.press(card(club), "ask and ping")
    if deferred:
        monkeypatch.setattr("bot.discord.replies.PATIENCE", 0)
    await club.order.actor.click(preview.message, label="Confirm")
    await club.wait(seconds=10)
    assert text_of(preview.message) == "Done." and meat(club) == 2
    assert not any("Done." in text_of(message) for message in public(club))


async def test_a_double_tap_on_a_preview_acts_once(club):
    preview = await act(club, "ask")
    await club.at_once(*(club.order.actor.click(preview.message, label="Confirm") for _ in range(2)))
    assert meat(club) == 1 and preview.is_closed


async def test_a_private_reply_notifies_in_public(club):
    assert (await act(club, "behind ping")).private
    (notice,) = (message for message in public(club) if message.content == f"<@{club.chaos.id}>")
    assert "Bought" in text_of(notice) and not labels_of(notice)


async def test_finding_what_is_behind_reads_no_other_row(club):
    ((*_, plan),) = club.sql("EXPLAIN QUERY PLAN " + live.BEHIND)
    assert "live_behind" in plan


def test_pings_add_a_message_only_to_a_reminder():
    state = State(Player(id=number, user=(1 << 62) + number, name="A") for number in range(1, 201))
    announcement = Report(title="Week 1 is over", pings=[*range(1, 201)])
    (page,) = render(announcement, state)
    assert len(page.new()["content"]) <= 2000
    reminder = announcement.model_copy(update={"expires": START})
    assert sum(len(page.pings) for page in render(reminder, state)) == 200


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_board_carries_on(name, tmp_path):
    with closing(sqlite3.connect(unpack(name, tmp_path))) as db:
        live_boards = "SELECT campaign, channel, message FROM live WHERE subject = 'board'"
        first_format = schema.format_of(db) == 1
        boards = db.execute(
            "SELECT campaign, channel, message FROM boards" if first_format else live_boards
        ).fetchall()
        schema.upgrade(db)
        assert boards and db.execute(live_boards).fetchall() == boards


def kill_at(patch, step):
    def killed(*_):
        raise RuntimeError("killed")

    patch.setattr(live, step, killed)


async def test_showing_it_again_leaves_one_card_through_a_kill(club, monkeypatch, errors):
    await act(club)
    with monkeypatch.context() as patch:
        kill_at(patch, "note_posted")
        shown = await act(club, "again")
    assert "killed" in errors.take()
    await club.restart()
    assert card(club).id == shown.message.id and not club.sql("SELECT * FROM live WHERE behind NOT NULL")


async def test_showing_it_again_leaves_one_card_after_an_outage(club):
    await act(club)
    club.env.inject_error("DELETE", "/channels/*/messages/*", status=503)
    shown = await act(club, "again")
    assert len(club.cards("gang 1")) == 2
    await club.wait(seconds=15)
    assert card(club).id == shown.message.id


async def test_an_edit_that_was_never_noted_is_not_mistaken_for_the_one_before(club, monkeypatch, errors):
    first = await act(club)
    with monkeypatch.context() as patch:
        kill_at(patch, "note_shown")
        await club.order.press(first, "more")
    assert "killed" in errors.take() and meat(club) == 2
    await club.env.restart_bot(new_bot(club.folder, club.dice))
    await club.arbitrator.confirms("arbitrator undo", reason="a slip")
    assert meat(club) == 1


async def test_one_that_arrived_unnoted_under_its_earlier_subject_is_found(club, monkeypatch, errors):
    with monkeypatch.context() as patch:
        kill_at(patch, "note_posted")
        await act(club, "early")
    assert "killed" in errors.take()
    await act(club, "later")
    assert meat(club) == 2 and not club.cards("challenge 9")


async def test_a_card_that_is_taken_over_while_a_round_waits_is_kept(club, monkeypatch):
    first, bot = await act(club, "early"), club.env.bot
    club.sql("UPDATE live SET behind = 0 WHERE subject = 'challenge 9'")

    async def taken_over(_):
        club.sql("UPDATE live SET subject = 'gang 1', behind = 1 WHERE subject = 'challenge 9'")

    monkeypatch.setattr(bot.channels, "wait_for_room", taken_over)
    bot.clerk.cards_behind.add(club.guild.id)
    await club.tick()
    assert card(club).id == first.message.id


@pytest.mark.parametrize(("request_", "status", "code"), [(EDIT, 429, 30046), (SEND, 404, 10008)])
async def test_a_passing_refusal_of_one_holds_up_no_other_and_is_soon_retried(club, request_, status, code):
    if request_ == EDIT:
        await act(club)
    club.env.inject_error(*request_, status=status, code=code)
    await act(club, "behind all")
    assert club.cards("gang 4")
    await club.wait(seconds=15)
    assert meat(club) == 1 + (request_ == EDIT)
