from datetime import timedelta

from tests.support.club import START, timestamps

WEEK_1_ENDS = START + timedelta(days=7)


def every_command(club):
    reason = {"reason": "because"}
    return {
        "advance": {}, "pause": {}, "resume": {}, "end": {}, "reopen": {}, "delete": {}, "channel": {},
        "ping": {}, "posts": {},
        "shop": {"rarity": 9},
        "extend": {"days": 1},
        "schedule": {"manual": True},
        "void": {"battle": 1, **reason},
        "correct": {"battle": 1, "result": "loss", **reason},
        "undo": reason,
        "ascendancy": {"side": "chaos", **reason},
        "ruling": {"ruling": "scenario-ties", "value": "draw"},
        "appoint": {"member": club.order},
        "dismiss": {"member": club.arbitrator},
        "announce": {"text": "Hear this"},
        "rename": {"name": "Hive Rise"},
        "retire": {"gang": "Ash Dogs"},
        "transfer": {"gang": "Ash Dogs", "player": club.stranger},
        "reward": {"battle": 1, "reward": "A relic"},
    }  # fmt: skip


async def test_everyone_else_is_refused_every_command(club):
    await club.order.does("battle report", opponent="Red Harvest", result="win")
    dismissed = club.member("dismissed")
    await club.arbitrator.does("arbitrator appoint", member=dismissed)
    await club.arbitrator.does("arbitrator dismiss", member=dismissed)
    for command in club.env.bot.tree.get_command("arbitrator").commands:
        for person in (club.order, club.stranger, dismissed):
            await person.refused(
                command.qualified_name, "Only an Arbitrator", **every_command(club)[command.name]
            )


async def test_a_preview_is_authorised_again_when_confirmed(club):
    await club.arbitrator.does("arbitrator appoint", member=club.stranger)
    preview = await club.stranger("arbitrator delete")
    await club.arbitrator.does("arbitrator dismiss", member=club.stranger)
    await club.stranger.refused_press(preview, "Confirm", "Only an Arbitrator")


async def test_manage_server_takes_over_from_an_arbitrator_who_left(club):
    gone, manager = club.arbitrator, club.member("manager", club.staff)
    club.guild.remove_member(gone.actor)
    await manager.does("arbitrator appoint", member=manager, reason="they left")
    await manager.does("gang adjust", resource="meat", amount=1, reason="test", gang="Ash Dogs")
    assert "Arbitrated by arbitrator and manager" in await manager.does("campaign status")


async def test_the_arbitrator_role(server):
    role = server.guild.create_role("Judges")
    judge = server.member("judge", role)
    await server.arbitrator.refused("arbitrator appoint", "everyone", role=server.guild.default_role)
    await server.arbitrator.does("arbitrator appoint", role=role)
    await server.restart()
    await judge.does("campaign create", name="Hive Fall", system="uprising")
    await judge.refused("arbitrator appoint", "needs Manage Server", role=server.staff)
    second = server.member("second judge", role)
    await second.does("campaign start")
    await server.arbitrator.does("arbitrator dismiss", role=role, reason="tidying")
    await second.refused("arbitrator pause", "Only an Arbitrator")
    assert "“tidying”" in await judge.does("campaign history")


async def test_the_clock_beats_a_slow_confirm(club):
    await club.wait(days=6)
    preview = await club.arbitrator("arbitrator advance")
    await club.wait(days=1, bot_down=True)
    assert "has closed meanwhile" in await club.arbitrator.press(preview, "Confirm")
    assert len(club.announcements()) == 1


async def test_a_preview_is_refused_if_things_moved_and_can_be_cancelled(club):
    await club.order.does("battle report", opponent="Red Harvest", result="win")
    preview = await club.arbitrator("arbitrator void", battle=1, reason="wrong")
    await club.free.does("battle report", opponent="Red Harvest", result="win")
    fresh = await club.arbitrator.refused_press(preview, "Confirm", "has changed since that preview")
    assert not (await club.arbitrator.refused_press(fresh, "Cancel", "Cancelled")).buttons


async def test_pausing_and_resuming(club):
    await club.arbitrator.refused("arbitrator resume", "not paused")
    await club.arbitrator.does("arbitrator pause", reason="holiday")
    await club.arbitrator.refused("arbitrator pause", "already paused")
    assert timestamps((await club.arbitrator.does("arbitrator resume")).text) == [WEEK_1_ENDS]
    await club.arbitrator.does("arbitrator pause")
    await club.wait(days=17)
    assert not club.posts()
    assert timestamps((await club.arbitrator.does("arbitrator resume")).text) == [START + timedelta(days=21)]
    await club.wait(days=4)
    assert "Week 1 is over" in club.announcements()[0]


async def test_extending_moves_only_this_deadline(club):
    await club.arbitrator.refused("arbitrator extend", "how many days")
    await club.arbitrator.refused("arbitrator extend", "how many days", days=-1)
    await club.arbitrator.does("arbitrator extend", days=2, hours=3)
    await club.wait(days=9, hours=2)
    assert not club.posts()
    await club.wait(hours=1)
    assert timestamps(*club.announcements()) == [START + timedelta(days=14)]


async def test_an_earlier_deadline_is_kept_by_the_clock(club):
    await club.arbitrator.does("arbitrator schedule", weekday="saturday")
    await club.wait(days=2)
    assert len(club.posts()) == 1


async def test_a_manual_clock(club):
    await club.arbitrator.does("arbitrator schedule", manual=True)
    await club.arbitrator.refused("arbitrator extend", "manual", days=1)
    await club.wait(days=30)
    assert not club.posts()
    assert "closes when an Arbitrator" in await club.advance()
    await club.arbitrator.does("arbitrator schedule", manual=False)
    await club.wait(days=7)
    assert "Week 2 is over" in club.announcements()[0]


async def test_voiding(club):
    await club.chaos.does("battle report", opponent="Iron Saints", result="win")
    await club.advance()
    voided = await club.arbitrator.confirms("arbitrator void", battle=1, reason="never played")
    assert (
        "would have given Ascendancy to Order" in voided and "never played" in voided and not voided.private
    )
    assert "Chaos holds Ascendancy" in await club.order.does("campaign status")
    assert (await club.table())["Red Harvest"]["played"] == 0
    await club.arbitrator.refused("arbitrator void", "already void", battle=1, reason="twice")
    await club.arbitrator.refused("arbitrator void", "no battle 2", battle=2, reason="none")
    await club.arbitrator.confirms("arbitrator undo", reason="it was played")
    assert (await club.table())["Red Harvest"]["won"] == 1


async def test_undo_appends_the_inverse(founded):
    for amount in (100, 250, -80):
        await founded.order.does("gang adjust", resource="credits", amount=amount, reason="trade")
    assert "credits 270 → 170" in await founded.arbitrator.confirms(
        "arbitrator undo", entry=6, reason="error"
    )
    await founded.arbitrator.refused("arbitrator undo", "already been taken back", entry=6, reason="again")
    await founded.arbitrator.refused("arbitrator undo", "80 since spent", entry=7, reason="preview only")
    await founded.arbitrator.confirms("arbitrator undo", entry=9, reason="it was right")
    assert (await founded.table())["Iron Saints"]["credits"] == 270


async def test_undo_shows_a_field_that_was_set_again(club):
    await club.arbitrator.does("arbitrator schedule", weekday="monday")
    await club.arbitrator.does("arbitrator extend", days=1)
    preview = await club.arbitrator.refused(
        "arbitrator undo", "keeps what entry 8 set later", entry=7, reason="x"
    )
    await club.arbitrator.press(preview, "Confirm")
    assert timestamps((await club.order.does("campaign status")).text) == [START + timedelta(days=5)]


async def test_undo_leaves_nothing_dangling(club):
    await club.advance()
    closed = club.sql("SELECT max(number) FROM journal")[0][0]
    await club.order.does("battle report", opponent="Red Harvest", result="win")
    await club.arbitrator.refused("arbitrator undo", "Iron Saints is needed by", entry=2, reason="x")
    await club.arbitrator.refused("arbitrator undo", "Week 2 is needed by Battle 1", entry=closed, reason="x")
    await club.arbitrator.refused("arbitrator undo", "created the campaign", entry=1, reason="x")


async def test_undoing_a_close_pauses_the_clock(club):
    await club.chaos.does("battle report", opponent="Iron Saints", result="win")
    await club.wait(days=7)
    club.posts()
    assert "paused" in await club.arbitrator.confirms("arbitrator undo", reason="games outstanding")
    await club.wait(days=10)
    status = await club.order.does("campaign status")
    assert "Week 1 of 7" in status and "Order holds" in status and not club.posts()
    await club.order.does("battle report", opponent="Sump Sirens", result="win")
    assert "Order retains Ascendancy on a tie" in await club.advance()


async def test_undoing_an_extension_does_not_close_the_week_by_surprise(club):
    await club.arbitrator.does("arbitrator extend", days=3)
    await club.wait(days=8)
    assert "paused" in await club.arbitrator.confirms("arbitrator undo", reason="x")
    await club.tick()
    assert not club.posts()


async def test_an_undone_battles_number_is_not_used_again(club):
    card = await club.order.does("battle report", opponent="Red Harvest", result="win")
    await club.arbitrator.confirms("arbitrator undo", reason="x")
    await club.restart()
    assert "Battle 2" in await club.free.does("battle report", opponent="Red Harvest", result="win")
    await club.chaos.refused_press(card, "Confirm", "no battle 1")


async def test_rulings(club):
    question = await club.arbitrator.refused("arbitrator ruling", "ascendancy (now)", ruling="scenario-ties")
    await club.arbitrator.press(question, "draw")
    assert "scenario-ties: draw" in await club.order("campaign rulings")
    await club.arbitrator.refused(
        "arbitrator ruling", "Choose ascendancy or draw", ruling="scenario-ties", value="zz"
    )
    assert await club.arbitrator.suggestions("arbitrator ruling", "value", ruling="scenario-ties") == [
        "ascendancy",
        "draw",
    ]


async def test_retiring_keeps_opponents_wins(club):
    await club.order.does("battle report", opponent="Red Harvest", result="win")
    await club.arbitrator.confirms("arbitrator retire", gang="Red Harvest")
    retired = club.sql("SELECT max(number) FROM journal")[0][0]
    table = await club.table()
    assert table["Iron Saints"]["won"] == 1 and table["Red Harvest"]["status"] == "retired"
    await club.free.refused("battle report", "has retired", opponent="Red Harvest", result="win")
    await club.chaos.does("gang join", name="New Harvest")
    await club.arbitrator.refused("arbitrator undo", "more than one gang", entry=retired, reason="x")


async def test_ending_reopening_and_ending_again(club):
    await club.chaos.does("battle report", opponent="Iron Saints", result="win")
    await club.arbitrator.refused("arbitrator reopen", "has not ended")
    await club.arbitrator.confirms("arbitrator end")
    (first,), table = club.announcements(), await club.table()
    assert "final Ascendancy is with Chaos" in first
    await club.order.refused("battle report", "has ended", opponent="Ash Dogs", result="win")
    assert "paused" in await club.arbitrator.does("arbitrator reopen")
    await club.wait(days=9)
    await club.arbitrator.confirms("arbitrator end")
    (second,) = club.announcements()
    assert first.splitlines()[:-1] == second.splitlines()[:-1] and await club.table() == table


async def test_deleting(club):
    card = await club.order.does("battle report", opponent="Red Harvest", result="win")
    deleted = await club.arbitrator.confirms("arbitrator delete", reason="a trial run")
    assert "a trial run" in deleted and not deleted.private
    await club.fold()
    assert not any(b"Iron Saints" in path.read_bytes() for path in club.path.parent.iterdir())
    await club.found()
    await club.chaos.refused_press(card, "Confirm", "has been deleted")
    await club.wait(days=8)
    assert not club.posts()


async def test_undoing_a_schedule_leaves_a_working_manual_clock(founded):
    await founded.arbitrator.does("campaign start", manual=True)
    await founded.arbitrator.does("arbitrator schedule", days=7)
    await founded.arbitrator.does("arbitrator extend", days=1)
    await founded.arbitrator.confirms("arbitrator undo", entry=7, reason="x")
    await founded.wait(days=9)
    assert "closes when an Arbitrator" in await founded.order.does("campaign status") and not founded.posts()


async def test_a_campaign_keeps_its_zone_when_another_names_one(club):
    other = club.guild.create_text_channel("other")
    await club.arbitrator.does("campaign create", name="Second", system="uprising", where=other)
    await club.arbitrator.does("campaign start", timezone="Sydney", where=other)
    assert "(UTC)" in await club.arbitrator.does("arbitrator schedule", weekday="monday")
    await club.arbitrator.confirms("arbitrator end", where=other)
    await club.arbitrator.refused("arbitrator reopen", "Hive Fall has not ended")


async def test_cancel_and_confirm_exclude_each_other(club):
    done, dropped = (
        await club.arbitrator("arbitrator retire", gang="Ash Dogs"),
        await club.arbitrator("arbitrator delete"),
    )
    await club.arbitrator.refused_press(dropped, "Cancel", "Cancelled")
    await club.arbitrator.press(done, "Confirm")
    assert done.is_closed


async def test_a_retraction_is_undone_after_a_void_and_its_undo(club):
    """Each of these takes away, or puts back, the open choice of a scenario."""
    card = await club.order.does("battle start", opponent="Red Harvest")
    await club.order.press(card, "I won")
    await club.order.press(card, "Retract")
    await club.order.press(card, "I lost")
    await club.arbitrator.confirms("arbitrator void", battle=1, reason="x")
    for _ in range(3):
        await club.arbitrator.confirms("arbitrator undo", reason="x")
    assert await club.books("Iron Saints", "won", "lost") == (1, 0)
