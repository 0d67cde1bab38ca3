"""Previews and questions take little room, and not for long."""

from bot import upkeep
from bot.settings import Settings
from bot.store import prompts
from tests.support.files import ganger, yaktribe

ROSTER = yaktribe([ganger(1, "Unmistakable", "Odd Job", 100)], gang_name="Newcomers")


def holding_the_roster(club):
    return [path for path in club.folder.rglob("*.sqlite3*") if b"Unmistakable" in path.read_bytes()]


async def make_round(club, **span):
    await club.wait(bot_down=True, **span)
    await club.env.bot.housekeeper.make_round(club.env.now())


async def test_a_roster_is_stored_once_for_all_its_buttons(club):
    preview = await club.order("gang import", file=ROSTER)
    question = await club.order.press(preview, "Set the types")
    assert len(question.buttons) > 5
    assert [offers.count("Unmistakable") for (offers,) in club.sql("SELECT offers FROM prompts")] == [1, 1]
    await club.order.press(await club.order.press(question, "Champion"), "Confirm")
    assert "champion" in (await club.order.card("Unmistakable")).text.lower()


async def test_a_members_oldest_prompts_give_way_and_nobody_elses(club, monkeypatch):
    monkeypatch.setattr(prompts, "MOST_EACH", 3)
    others = await club.arbitrator("arbitrator advance")
    previews = [await club.order("gang import", file=ROSTER) for _ in range(5)]
    count = "SELECT count(*) FROM prompts WHERE user = ?"
    assert club.sql(count, club.order.id) == [(3,)]
    await club.order.refused_press(previews[1], "Confirm", "has expired")

    monkeypatch.setattr(prompts, "LARGEST_EACH", 10)
    latest = await club.order("gang import", file=ROSTER)
    assert club.sql(count, club.order.id) == [(1,)]
    assert "imports its roster" in await club.order.press(latest, "Confirm")
    assert "Cancelled" in await club.arbitrator.press(others, "Cancel")


async def test_prompts_go_in_seven_days_on_an_idle_server_and_no_backup_keeps_them(founded, monkeypatch):
    await founded.fold()
    club, size = founded, founded.path.stat().st_size
    monkeypatch.setattr(prompts, "WORTH_SHRINKING", 0)
    for _ in range(10):
        await club.order("gang import", file=ROSTER)
    await club.fold()
    assert club.path.stat().st_size > size
    await make_round(club, days=1)
    await club.order.gets(meat=1)
    upkeep.back_up(Settings.model_construct(data_dir=club.folder))
    await make_round(club, days=5, hours=22)
    assert holding_the_roster(club) == [club.path]
    await make_round(club, hours=1, minutes=1)
    assert not holding_the_roster(club) and club.path.stat().st_size <= size


async def test_a_prompt_with_its_arguments_under_every_button_is_still_answered(club):
    """As format 1 was first released."""
    preview = await club.order("gang import", file=ROSTER)
    ((stored,),) = club.sql("SELECT offers FROM prompts")
    in_full = f"[{','.join(offer.model_dump_json() for offer in prompts.unpack(stored)[0])}]"
    assert in_full.count("Unmistakable") == 3 and "shares" not in in_full
    club.sql("UPDATE prompts SET offers = ?", in_full)
    assert "What is a “Odd Job”?" in await club.order.press(preview, "Set the types")
