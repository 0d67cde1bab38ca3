"""A change of house rule that an earlier release made can still be undone."""

import gzip
import json
from pathlib import Path

import pytest

FOLDER = Path(__file__).with_name("changed-rules")


def export_of(name):
    return gzip.decompress((FOLDER / f"{name}.json.gz").read_bytes())


async def listed(server):
    return (await server.arbitrator.does("house-rule list")).text


async def undo(server, entry):
    await server.arbitrator.confirms("arbitrator undo", entry=entry, reason="A slip")
    return await listed(server)


async def test_rewards_income_and_a_start_of_nothing_come_back(server):
    await server.arbitrator.does("campaign import", file=("old.json", export_of("custom")))
    assert "3 Gold for the draw.\n-5 Gold for the loss.\nBurn it." in await listed(server)
    assert "starts with 0." in await undo(server, 8)
    assert "scenario\n2D6×10 Gold for the win.\n-5 Gold for the loss.\nBurn it." in await undo(server, 7)
    assert "D6 Gold as each week opens." in await undo(server, 6)
    assert "scenario\nBurn it." in await undo(server, 5)
    assert "Mill" not in await undo(server, 4)


async def test_a_removed_note_and_a_territorys_two_incomes_come_back(server):
    await server.arbitrator.does("campaign import", file=("old.json", export_of("uprising")))
    assert "Territory\nRuined, it pays 2 Meat.\n+1 Reputation" in await listed(server)
    assert "Shake hands." in await undo(server, 5)
    assert "Pays D6×10 credits.\nRuined, it pays D3 Meat." in await undo(server, 4)


@pytest.mark.parametrize(
    ("written", "edited", "cause"),
    [
        ('"what": "scenario"', '"what": "saga"', "no such sort of house rule"),
        ('"2D6×10"', '"plenty"', "not a number or dice"),
        ('"fewest": false', '"fewest": true', "fewest"),
    ],
)
async def test_an_export_whose_rule_does_not_fit_its_sort_is_refused(server, written, edited, cause):
    text = json.dumps(json.loads(export_of("custom")), ensure_ascii=False).replace(written, edited)
    await server.arbitrator.refused("campaign import", file=("old.json", text.encode()), saying=cause)
