"""A rules file that a release wrote still makes the campaign that it describes."""

import tomllib

import pytest

from tests.released.reunion import FOLDER

FILES = sorted(FOLDER.glob("format-*/*/rules.toml"))


def without_additions(today, released):
    """Today's file, less any key that the release did not write."""
    if isinstance(released, dict):
        return {key: without_additions(today.get(key), value) for key, value in released.items()}
    if isinstance(released, list):
        return [without_additions(*pair) for pair in zip(today, released, strict=True)]
    return today


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.parent.name)
async def test_a_released_rules_file_is_read_whole(path, tabletop):
    released = tomllib.loads(path.read_text(encoding="utf-8"))
    upload = ("rules.toml", path.read_bytes())
    await tabletop.arbitrator.does("campaign create", name="Again", system=released["system"], rules=upload)
    today = tomllib.loads((await tabletop.export("rules")).decode())
    assert without_additions(today | {"format": released["format"]}, released) == released
