import os
import sys
import time
from functools import partial

import pytest

from bot.files import worker
from bot.files.text import MEGABYTE, text_in
from rules.core.base.refusals import Refusal
from rules.necromunda.imports.importing import read_roster
from tests.support.files import ganger, upload, yaktribe


async def test_large_work_is_done_in_another_process():
    assert await worker.run(os.getpid, large=True) != os.getpid() == await worker.run(os.getpid, large=False)


async def test_a_refusal_comes_back_whole():
    with pytest.raises(Refusal) as refusal:
        await worker.run(partial(text_in, b"\0" * MEGABYTE), large=True)
    assert refusal.value.report.private and "not a text file" in refusal.value.report.lines[0]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux caps the memory")
async def test_work_past_the_cap_on_memory_is_refused():
    with pytest.raises(Refusal, match="150 MB of memory"):
        await worker.run(partial(bytearray, 150 * MEGABYTE), large=True)


async def test_work_past_the_cap_on_time_is_refused(monkeypatch):
    monkeypatch.setattr(worker, "LONGEST_WAIT", 0.1)
    with pytest.raises(Refusal, match="seconds to read"):
        await worker.run(partial(time.sleep, 60), large=True)


async def test_a_large_roster_is_read_by_the_worker(club):
    roster = yaktribe([ganger(1, "Abel", "Gang Queen", 200, notes="x" * MEGABYTE)])
    assert "Abel" in await club.order.confirms("gang import", file=roster)


async def test_a_file_of_tiny_parts_is_refused_before_it_fills_the_memory(club):
    cells, lists = "name,type,cost\n" + ("ab," * 60 + "c\n") * 20_000, "[" + "[[]]," * 800_000 + "[]]"
    await club.order.refused("gang import", "750,000 cells", file=upload(cells))
    await club.order.refused("gang import", "750,000 values", file=upload(lists))
    await club.arbitrator.refused("house-rule table", "300,000 characters", name="X", file=upload(cells))
    tables = upload("".join(f"[{number}.a.b.c]\n" for number in range(15_000)))
    await club.arbitrator.refused(
        "campaign create", "50,000 full stops", name="X", system="custom", rules=tables
    )


async def test_empty_rows_at_the_end_of_a_table_do_not_count_towards_its_length(club):
    table = upload("1-3,Smog\n4-6,Clear\n" + ("," * 19 + "\n") * 20_000)
    assert "Clear" in await club.arbitrator.confirms("house-rule table", name="Weather", file=table)


async def test_the_largest_roster_fits_in_the_workers_memory():
    kit = '"Lasgun, Stub gun, Mesh armour, Fighting knife, Frag grenades"'
    rows = (
        f"Gang {n // 100},Fighter {n},Ganger,120,14,fit,5,4,4,3,3,1,4,1,7,7,7,7,{kit},1,"
        for n in range(25_000)
    )
    header = "gang,name,type,cost,xp,status,M,WS,BS,S,T,W,I,A,Ld,Cl,Wil,Int,kit,advancements,injuries"
    listings = await worker.run(partial(read_roster, "\n".join([header, *rows])), large=True)
    assert [len(listing["fighters"]) for listing in listings] == [100] * 250
