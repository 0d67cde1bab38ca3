"""Posts: formatted, edited, withdrawn, and held for a week."""

import pytest

from rules.core.campaign.news.records import Post
from tests.support.club import raw_text, text_of
from tests.support.photos import shown_on, snap

SECRET = "The Spire falls"
NEWS = "# Smog\nIt is **thick**.\n- one\n- two"


def posted(club, words):
    return [m for m in club.channel.history() if not m.flags.ephemeral and words in text_of(m)]


async def hold(club, week=2):
    return await club.arbitrator.does("arbitrator announce", text=SECRET, headline="Spire news", week=week)


async def confirmed(club, on, label):
    return await club.arbitrator.press(await club.arbitrator.press(on, label), "Confirm")


async def test_a_post_keeps_its_formatting_and_pings_nobody(club, chronicle):
    form = await club.arbitrator("arbitrator announce")
    await club.arbitrator.fill(form, text=f"{NEWS}\n\n@everyone <@{club.order.id}>")
    (message,) = club.posts()
    assert NEWS in raw_text(message) and not (message.content or message.mentions or message.mention_everyone)
    assert "<h4>Smog</h4>\n<p>It is <strong>thick</strong>.</p>" in (await chronicle()).html


async def test_a_name_in_a_post_stays_text(club, chronicle):
    await club.order.does("gang edit", name="*Saints* [x](http://a.org)")
    await club.arbitrator.does("arbitrator announce", text="**Hail** *Saints* [x](http://a.org)!")
    assert "**Hail** \\*Saints\\* \\[x](http\\://a.org)!" in raw_text(*club.posts())
    assert "<strong>Hail</strong> *Saints* [x](http://a.org)!" in (await chronicle()).html


def test_a_post_that_was_stored_as_plain_stays_so():
    old = {"id": 1, "at": "2026-01-01T00:00:00Z", "stage": "running", "week": 1, "headline": ""}
    assert Post(**old, paragraphs=("# 1 *a*", "- b")).source == "\\# 1 \\*a\\*\n\n\\- b"


async def test_a_post_is_edited_and_withdrawn(club, chronicle):
    reply = await club.arbitrator.does("arbitrator announce", text="Smog on Monday")
    (first,) = posted(club, "Smog on")
    await club.restart()
    late = await club.arbitrator.press(reply, "Edit")
    edited = await club.arbitrator.fills(reply, "Edit", text="Smog on *Friday*")
    await club.arbitrator.sends_late(late, text="Smog on Sunday")
    (message,) = posted(club, "Smog on")
    assert message.id == first.id and "Smog on Friday\n\nEdited" in text_of(message)
    assert "Smog on Friday" in (page := await chronicle()) and "Monday" not in page
    assert "Edited: News of Hive Fall" in await club.order("campaign history")
    await confirmed(club, edited, "Withdraw")
    assert not posted(club, "Smog on") and "Smog" not in await chronicle()
    await club.arbitrator.confirms("arbitrator undo", reason="It was right")
    assert len(posted(club, "Smog on Friday")) == 1


async def test_only_arbitrators_see_a_waiting_post(club, chronicle):
    reply = await hold(club)
    assert reply.private and "Show everyone" not in reply.buttons
    await club.arbitrator.fills(reply, "Edit", text=f'{SECRET} "soon" \\o/')
    await club.arbitrator.confirms("arbitrator undo", reason="A slip")
    await club.order.refused("arbitrator posts", "Only an Arbitrator")
    history = await club.order("campaign history")
    entries = range(1, int(history.text.split("\n")[1].split(".")[0]) + 1)
    seen = [history.text, *[(await club.order("campaign history", entry=n)).text for n in entries[-3:]]]
    assert "Spire" not in "".join([*seen, (await chronicle()).html]) and not posted(club, "Spire")
    export = await club.export()
    assert b"Spire" not in export
    own = await club.arbitrator("campaign export", format="json")
    assert SECRET.encode() in await own.messages[-1].attachments[0].read()
    elsewhere = club.guild.create_text_channel("second")
    await club.arbitrator.does("campaign import", where=elsewhere, file=("all.json", export), name="Copy")
    assert "None yet" in await club.arbitrator("arbitrator posts", where=elsewhere)


async def test_it_follows_its_weeks_announcement_once(club, chronicle):
    await hold(club, week=3)
    await club.advance()
    await club.arbitrator.does("arbitrator pause")
    await club.restart()
    club.posts()
    await club.arbitrator.confirms("arbitrator advance")
    week, post = club.posts()
    assert "Week 2 is over" in text_of(week) and SECRET in text_of(post)
    await club.arbitrator.confirms("arbitrator undo", reason="Too soon")
    assert "(undone)" in await club.order("campaign history")
    await club.arbitrator.confirms("arbitrator advance")
    await club.restart()
    assert [message.id for message in posted(club, SECRET)] == [post.id]
    assert (page := await chronicle()).text.count(SECRET) == 1 and SECRET in page.week(3)


async def test_the_clock_sends_it_after_an_outage(founded):
    club = founded
    await club.arbitrator.does("campaign start", timezone="UTC", weekday="sunday", time="19:00")
    await hold(club)
    club.posts()
    await club.wait(days=30, bot_down=True)
    await club.restart()
    week, post = club.announcements()
    assert "Week 1 is over" in week and SECRET in post


async def test_a_late_start_sends_those_of_the_weeks_that_it_skips(founded):
    await hold(founded, week=2)
    await founded.arbitrator.does("campaign start", week=3)
    assert len(posted(founded, SECRET)) == 1


async def test_one_that_the_end_overtakes_is_kept_and_can_be_sent(club):
    await hold(club)
    await club.arbitrator.confirms("arbitrator end")
    assert posted(club, "1 post did not go out") and not posted(club, SECRET)
    listing = await club.arbitrator("arbitrator posts")
    assert "the campaign ended first" in listing
    sent = await confirmed(club, await club.arbitrator.press(listing, "Spire news"), "Send now")
    assert len(posted(club, SECRET)) == 1
    assert (await club.arbitrator.press(await club.arbitrator.press(sent, "All posts"), "Write a post")).form


async def test_a_cancelled_one_never_goes_out(club):
    await confirmed(club, await hold(club), "Cancel the post")
    await club.advance()
    assert not posted(club, "Spire")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"week": 1}, "open is week 2"),
        ({"week": 8}, "the last is week 7"),
        ({"text": "<" * 2500}, "3,900"),
    ],
)
async def test_what_cannot_go_out_is_refused(club, options, cause):
    await club.arbitrator.refused("arbitrator announce", cause, **{"text": SECRET, **options})


async def test_a_waiting_posts_photo_is_hidden_and_goes_out_with_it(club, chronicle):
    reply = await club.arbitrator.does("arbitrator announce", text=SECRET, week=2, photo=snap())
    await club.arbitrator.fills(reply, "Edit", headline="Spire news")
    assert "image/jpeg" not in (await chronicle()).html
    await club.arbitrator.confirms("arbitrator advance")
    await club.arbitrator.confirms("arbitrator undo", reason="Too soon")
    (message,) = posted(club, SECRET)
    assert len(shown_on(message)) == 1


async def test_a_photo_waits_while_the_form_is_filled_in(club):
    await club.arbitrator.fill(await club.arbitrator("arbitrator announce", photo=snap()), text=NEWS)
    assert len(shown_on(*posted(club, "thick"))) == 1
