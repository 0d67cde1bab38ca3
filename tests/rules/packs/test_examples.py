"""Starting from an example that comes with the bot."""

import tomllib

import pytest

from rules.examples.titles import EXAMPLES


@pytest.mark.parametrize("key", EXAMPLES)
async def test_its_export_starts_the_same_campaign(pack, key):
    await pack.create_example(key, ())
    file = await pack.club.export("rules")
    await pack.arbitrator.confirms("arbitrator delete")
    system = tomllib.loads(file.decode())["system"]
    await pack.arbitrator.does(
        "campaign create", name=key.replace("-", " ").title(), system=system, rules=("ours.toml", file)
    )
    assert await pack.club.export("rules") == file


async def test_an_example_takes_no_rules_file(server):
    file = ("ours.toml", b'system = "custom"')
    await server.arbitrator.refused(
        "campaign create", "has its own rules", name="Ours", system="three-worlds", rules=file
    )
