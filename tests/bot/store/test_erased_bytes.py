"""An erased name is left nowhere in a file, not even in the space that SQLite no longer uses."""

import sqlite3
from contextlib import closing

import pytest

from bot import upkeep
from bot.settings import Settings
from bot.store import erasure
from tests.bot.store.test_leftovers import holding, host_of


async def test_stale_copies_go_from_the_file_and_its_backups(club):
    member = club.member("Zebedee")
    await member.does("gang join", name="Latecomers", allegiance="chaos")
    with closing(sqlite3.connect(club.path)) as db:
        # Far more stale copies than the erasure's own writes could happen to cover.
        db.executescript(
            "PRAGMA secure_delete = OFF; CREATE TABLE stale AS SELECT a.data FROM records a, records b; "
            "DROP TABLE stale"
        )
    await club.fold()
    assert upkeep.back_up(Settings.model_construct(data_dir=club.folder)) is None
    (backup,) = club.folder.glob("backups/*/*")
    assert all(path.read_bytes().count(b"Zebedee") > 5 for path in (club.path, backup))

    await member.confirms("privacy forget")
    for path in (club.path, backup):
        upkeep.verify(path)
        data = path.read_bytes()
        assert b"Zebedee" not in data and str(member.id).encode() not in data


async def test_an_erasure_that_is_cut_short_says_so_and_can_be_finished(club, monkeypatch, errors):
    forget = erasure.forget

    def fails_at_the_end(db, user):
        forget(db, user)
        raise sqlite3.OperationalError("disk I/O error")

    with monkeypatch.context() as patch:
        patch.setattr(erasure, "forget", fails_at_the_end)
        reply = await club.order.press(await club.order("privacy forget"), "Confirm")
    assert "host's disk" in reply and "not complete" in reply and "Nothing was changed" not in reply
    assert "disk I/O error" in errors.take()
    assert "You are forgotten" in await club.order.confirms("privacy forget")


async def test_the_file_is_written_afresh_only_for_someone_whom_it_may_hold(club):
    def rewritten():
        """Nothing else gives back the room that a dropped table leaves."""
        free = club.sql("PRAGMA freelist_count")[0][0]
        club.sql("CREATE TABLE filler AS SELECT zeroblob(200000)")
        club.sql("DROP TABLE filler")
        return free < 20

    rewritten()
    await club.stranger.confirms("privacy forget")
    assert not rewritten() and str(club.stranger.id) not in str(club.sql("SELECT * FROM prompts"))
    await club.order.does("gang adjust", resource="meat", amount=1, reason=f"from <@{club.stranger.id}>")
    await club.stranger.confirms("privacy forget")
    assert rewritten() and str(club.stranger.id).encode() not in club.path.read_bytes()
    await club.arbitrator.confirms("arbitrator delete")
    await club.chaos.confirms("privacy forget")
    assert rewritten() and str(club.chaos.id).encode() not in club.path.read_bytes()


@pytest.mark.parametrize("before", ["Friends of ", "Équipe—"])
async def test_an_id_in_the_name_of_a_side_goes_from_the_index(server, before):
    named = server.member("Zebedee")
    side = f"{before}{named.id}"
    await server.arbitrator.does("campaign create", name="Border War", system="custom")
    for name in (side, "South"):
        await server.arbitrator.does("house-rule side", name=name)
    ann = server.member("Ann")
    await ann.does("gang join", name="Wolves", side=side)
    await server.member("Bob").does("gang join", name="Bears", side="South")
    await server.arbitrator.does("campaign start", manual=True)
    await ann.does("battle report", opponent="Bears", result="win")
    await server.fold()
    assert upkeep.back_up(host_of(server.folder)) is None
    assert str(named.id) in str(server.sql("SELECT key FROM record_keys"))

    await named.confirms("privacy forget")
    assert holding(server.folder, named.id) == []
    for path in (server.path, *server.folder.glob("backups/*/*")):
        upkeep.verify(path)
