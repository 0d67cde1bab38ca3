"""/todo"""

from discord import app_commands
from discord.ext import commands

from bot.client import Ascendancy
from bot.replies import Interaction, perform
from cogs import _options as options
from rules.core.decisions import show_todo


class Todo(commands.Cog):
    @app_commands.command(description="What you have left to do in this campaign, with its buttons")
    @app_commands.guild_only()
    @options.for_gang
    async def todo(self, interaction: Interaction, gang: str | None = None) -> None:
        await perform(interaction, show_todo(gang))


async def setup(bot: Ascendancy) -> None:
    await bot.add_cog(Todo())
