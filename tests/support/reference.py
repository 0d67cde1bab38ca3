"""`make reference`: the manual's pages of commands and of points, and the bot's copy of the rulings."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord
from discord import app_commands

from tests.support.club import new_bot
from tests.support.points_page import POINTS_PAGE, points_page

MANUAL = Path(__file__).parents[2] / "docs" / "commands.md"
RULINGS = MANUAL.with_name("rulings.md")
PACKAGED_RULINGS = Path(__file__).parents[2] / "rules" / "core" / "views" / "look_ups" / "data" / "rulings.md"
HEAD = """# Commands

`make reference` writes this page from the command tree. An option in brackets can be left out.
"""


def _option(parameter):
    name = parameter.display_name if parameter.required else f"[{parameter.display_name}]"
    choices = f": {', '.join(str(choice.value) for choice in parameter.choices)}" if parameter.choices else ""
    return f"`{name}` {parameter.description}{choices}"


def reference(tree):
    lines = [HEAD]
    for top in sorted(tree.get_commands(), key=lambda command: command.name):
        lines += [f"## /{top.name}", "", "| Command | Does | Options |", "|---|---|---|"]
        for command in top.commands if isinstance(top, app_commands.Group) else [top]:
            options = "<br>".join(map(_option, command.parameters))
            lines.append(f"| `/{command.qualified_name}` | {command.description} | {options} |")
        lines.append("")
    return "\n".join(lines)


async def main():
    PACKAGED_RULINGS.write_bytes(RULINGS.read_bytes())
    POINTS_PAGE.write_text(points_page(), encoding="utf-8")
    with TemporaryDirectory() as folder:
        async with simcord.run(bot := new_bot(Path(folder), None)):
            MANUAL.write_text(reference(bot.tree), encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())
