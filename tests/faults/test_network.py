import asyncio
import sqlite3
from collections import Counter
from contextlib import closing

from tests.faults.conftest import WEEK, Hive, weeks
from tests.support.loopback import payloads, stopped, text
from tests.support.soak import count


def posting(server):
    return f"POST channels/{payloads.channel_id(server)}/messages"


async def found(hive, *servers):
    await asyncio.gather(*map(hive.found, servers))
    await hive.until(lambda: all(map(hive.posted, servers)))


async def test_posts_arrive_once_and_in_order_through_passing_faults(hive):
    faults, rounds = dict(enumerate((429, 500, 503, "reset", "lost"), 1)), count(1, 10)
    await found(hive, *faults, 6)
    for _ in range(rounds):
        for server, how in faults.items():
            hive.fail(posting(server), how, {500: 1, "lost": 2}.get(how, 3))
        for _ in range(2):
            await asyncio.gather(*map(hive.advance, (*faults, 6)))
    await hive.until(
        lambda: not any(hive.sql(server, "SELECT * FROM outbox") for server in (*faults, 6)), 120
    )
    assert all(hive.closes(server) == weeks(2 * rounds) for server in (*faults, 6))
    assert not any(fault.times for fault in hive.rest.faults)


async def test_a_forbidden_or_deleted_channel_is_not_hammered_and_a_thread_is_woken(hive):
    await hive.gateway.dispatch(3, "THREAD_CREATE", payloads.thread(3))
    await asyncio.gather(found(hive, 1, 2, 4), hive.found(3, payloads.thread))
    await asyncio.sleep(0.8)
    forbidden = hive.fail(f".* channels/{payloads.channel_id(1)}.*", 403, 999)
    hive.rest.deleted.add(payloads.channel_id(2))
    await hive.gateway.dispatch(2, "CHANNEL_DELETE", payloads.channel(2))
    hive.rest.archived.add(payloads.thread_id(3))
    await hive.gateway.dispatch(3, "THREAD_UPDATE", payloads.thread(3, archived=True))
    hive.jump(WEEK)
    await hive.until(lambda: hive.closes(3, payloads.thread_id) == hive.closes(4) == weeks(1))
    for _ in range(10):
        await asyncio.gather(
            *(hive.does(2, "gang adjust", resource="meat", amount=1, reason="x", server=s) for s in (1, 2))
        )
        await asyncio.sleep(0.1)
    # Once for the announcement, and perhaps once for the board.
    refusals = Counter(status for _, _, status in hive.rest.log if status >= 400)
    assert set(refusals) == {403, 404} and max(refusals.values()) <= 2

    forbidden.times = 0
    await hive.gateway.dispatch(2, "CHANNEL_CREATE", payloads.channel(2) | {"id": str(payloads.thread_id(2))})
    await hive.does(1, "campaign status")
    await hive.does(
        1,
        "arbitrator channel",
        server=2,
        place=lambda n: payloads.channel(n) | {"id": str(payloads.thread_id(n))},
    )
    await hive.until(lambda: hive.closes(1) == hive.closes(2, payloads.thread_id) == weeks(1))


async def test_a_dropped_gateway_is_resumed_and_nothing_is_missed(hive):
    await found(hive, 1)
    for drop in range(1, count(1, 5) + 1):
        hive.gateway.drop()
        hive.jump(WEEK)
        await hive.does(2, "battle report", opponent="Harvest", result="win", rematch=True)
        await hive.until(lambda drop=drop: hive.closes() == weeks(drop) and hive.gateway.resumes == drop)


async def test_a_result_whose_reply_fails_or_that_comes_twice_stands_once_and_is_seen(hive):
    await found(hive, 1)
    for battle, how in enumerate((404, "reset", None), 1):
        report = hive.command(2, "battle report", opponent="Harvest", result="win", rematch=True)
        if how:
            hive.fail(f"POST interactions/{report['id']}/.*", how, 9)
            await hive.deliver(report)
            await hive.until(lambda battle=battle: any(f"Battle {battle}:" in post for post in hive.posted()))
        else:
            reply, _ = await asyncio.gather(hive.interact(report), hive.deliver(report))
            assert "Battle 3:" in text(reply)
    await hive.kill(hive.process)
    await hive.start(hive.folder)
    await hive.deliver(report)
    assert "3 battles" in text(await hive.does(2, "campaign status"))
    assert sum(post.startswith("Battle") for post in hive.posted()) == 2


async def test_fifty_at_once_one_wins(hive):
    await found(hive, 1)
    for number in range(count(1, 20)):
        crowd = range(100 + number * 50, 150 + number * 50)
        joins = await asyncio.gather(
            *(hive.slash(user, "gang join", name=f"Gang {number}") for user in crowd)
        )
        assert sum(not reply["private"] for reply in joins) == 1

        card = await hive.does(2, "battle report", opponent="Harvest", result="win", rematch=True)
        presses = await asyncio.gather(*(hive.press(user, card, "Confirm") for user in [1, 3] * 25))
        assert sum(not reply["private"] for reply in presses) == 1

        await hive.does(2, "gang adjust", resource="credits", amount=10_000, reason="a windfall")
        buys = await asyncio.gather(
            *(hive.slash(2, "gang buy", item="Relic", price=10_000) for _ in range(50))
        )
        assert sum(not stopped(reply) for reply in buys) == 1
    credits = "SELECT json_extract(data, '$.resources.credits') FROM records WHERE kind = 'gang' AND id = 1"
    assert 0 <= hive.sql(1, credits)[0][0] < 10_000


async def test_two_processes_on_one_folder_each_keep_to_their_shard(tmp_path):
    async with Hive(tmp_path, 4, shards=2) as hive:
        shards = [{"ASCENDANCY_SHARD_COUNT": "2", "ASCENDANCY_SHARD_IDS": str(shard)} for shard in (0, 1)]
        _, odd = [await hive.start(tmp_path, **shard) for shard in shards]
        await found(hive, 1, 2, 3, 4)
        hive.jump(WEEK)
        await hive.until(lambda: all(hive.closes(server) == weeks(1) for server in (1, 2, 3, 4)))
        await hive.kill(odd)
        hive.jump(WEEK)
        await hive.until(lambda: hive.closes(2) == hive.closes(4) == weeks(2))
        await asyncio.sleep(0.3)
        assert [hive.journal(server)[-1]["week"] for server in (1, 3)] == [1, 1]
        await hive.start(tmp_path, **shards[1])
        await hive.until(lambda: all(hive.closes(server) == weeks(2) for server in (1, 2, 3, 4)))
        assert len(hive.requests("PUT applications")) == 1


async def test_a_result_whose_deferral_seems_to_fail_is_seen(hive):
    await found(hive, 1)
    await hive.until(lambda: hive.sql(1, "SELECT behind FROM live") == [(None,)])
    report = hive.command(2, "battle report", opponent="Harvest", result="win")
    lost = hive.fail(f"POST interactions/{report['id']}/.*", "lost")
    with closing(sqlite3.connect(hive.path(1))) as db:
        # Two commands wait for the file, and the second for longer than Discord allows.
        db.execute("BEGIN EXCLUSIVE")
        await hive.deliver(hive.command(1, "arbitrator advance"))
        await asyncio.sleep(0.5)
        reply = asyncio.create_task(hive.interact(report))
        await hive.until(lambda: not lost.times)
    assert "Battle 1:" in text(await reply)
