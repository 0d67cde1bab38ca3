"""Discord's limits on commands, which simcord does not check."""

import re

import discord
import pytest
import simcord

from tests.support.club import new_bot

# Scripts outside the project rely on these names and on the options' order.
PUBLIC = {
    "roll dice": "expression [faces]",
    "roll hand-of-chaos": "[faces]",
    "roll bonds-of-order": "[faces]",
    "roll scavenging": "[faces]",
    "roll boons-of-destiny": "[faces]",
    "roll table": "name [faces]",
    "rule": "name",
    "campaign create": "name system",
    "campaign start": "[timezone] [weekday] [time] [days]",
    "campaign export": "format",
    "gang join": "name [house] [allegiance] [credits] [player]",
    "gang adjust": "resource reason [amount] [to] [gang]",
    "battle start": "opponent [scenario] [faces]",
    "battle report": "opponent result [side] [scenario] [took-out] [lost] [week] [rematch]",
    "battle challenge": "opponent",
    "campaign import": "[file] [link]",
    "gang import": "[file]",
    "privacy show": "",
    "privacy forget": "",
    "gang feed": "",
    "gang scavenge": "[faces]",
    "fighter add": "name type cost [toughness]",
    "fighter injure": "fighter [faces] [by]",
    "todo": "",
    "help": "",
    "settlement show": "",
    "settlement found": "location",
    "settlement build": "[structure]",
    "settlement scrap": "structure",
    "army join": "name [faction]",
    "army show": "",
    "mission report": "opponent result [special-mission] [warlord-slain] [rematch]",
    "character add": "name [warlord] [eternal-warrior]",
    "character show": "character",
    "character boon": "character [faces]",
    "character curse": "character [faces]",
    "arbitrator void": "battle reason",
    "arbitrator ascendancy": "side reason",
}


def characters(node, depth=0):
    """Check one command, group or option, and count its text."""
    assert re.fullmatch(r"[a-z0-9_'-]{1,32}", node["name"])
    assert 1 <= len(node["description"]) <= 100 and node["description"] != "…", node["name"]
    options, choices = node.get("options", []), node.get("choices", [])
    assert len(options) <= 25 and len(choices) <= 25 and depth <= 3
    assert not (choices and node.get("autocomplete"))
    assert all(1 <= len(choice["name"]) <= 100 and len(str(choice["value"])) <= 100 for choice in choices)
    required = [option.get("required", False) for option in options]
    assert required == sorted(required, reverse=True)
    own = len(node["name"] + node["description"]) + sum(len(f"{c['name']}{c['value']}") for c in choices)
    return own + sum(characters(option, depth + 1) for option in options)


async def test_the_tree_is_within_discords_limits(server):
    tree = server.env.bot.tree
    assert 0 < len(tree.get_commands()) <= 100
    for command in tree.get_commands():
        assert characters(command.to_dict(tree)) <= 8000, command.name


async def test_the_public_surface(server):
    commands = {command.qualified_name: command for command in server.env.bot.tree.walk_commands()}
    for name, promised in PUBLIC.items():
        options = [p.display_name if p.required else f"[{p.display_name}]" for p in commands[name].parameters]
        assert [o for o in options if o in promised.split() or "[" not in o] == promised.split(), name


async def test_the_client_asks_for_little(server):
    await server.restart()
    bot = server.env.bot
    assert bot.intents == discord.Intents(guilds=True) and bot.allowed_mentions.to_dict() == {"parse": []}
    assert {r.path for r in server.env.http_requests if r.method == "PUT"} == {
        f"/applications/{bot.application_id}/commands"
    }


async def test_a_cog_that_fails_to_load_stops_the_start(tmp_path, monkeypatch):
    monkeypatch.delattr("rules.core.views.rolls.roll_dice")
    bot = new_bot(tmp_path, None)
    del bot.load_extension  # Back to discord.py's own.
    with pytest.raises(discord.ext.commands.ExtensionFailed):
        async with simcord.run(bot):
            pass
