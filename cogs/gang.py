"""/gang"""

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Ascendancy
from bot.replies import Interaction, perform
from cogs import _options as options
from cogs._options import option
from rules.core.gangs import adjust_gang, join_campaign, show_gang
from rules.uprising.sides import ALLEGIANCES, declare_allegiance


@app_commands.guild_only()
class Gang(commands.GroupCog, name="gang", description="Your gang"):
    @app_commands.command(description="Join the campaign with a new gang")
    @app_commands.describe(
        name="What the gang is called",
        allegiance="Who it sides with",
        credits="What founding left in the Stash (default: 0)",
        player="Whose gang it is, if you are an Arbitrator joining for them",
    )
    @option("house", "Its House or kind", options.houses)
    @app_commands.choices(allegiance=options.choices(*ALLEGIANCES))
    async def join(
        self,
        interaction: Interaction,
        name: str,
        house: str | None = None,
        allegiance: str | None = None,
        credits: int = 0,
        player: discord.Member | None = None,
    ) -> None:
        whose = options.person(player) if player else {}
        await perform(interaction, join_campaign(name, house, allegiance, credits, **whose))

    @app_commands.command(description="Show a gang")
    @option("gang", "Which gang (default: your own)", options.any_gang)
    @options.any_campaign
    async def show(
        self, interaction: Interaction, gang: str | None = None, campaign: str | None = None
    ) -> None:
        await perform(interaction, show_gang(gang), campaign=campaign)

    @app_commands.command(description="Add to or take from credits, Reputation or another resource")
    @option("resource", "What to change", options.resources)
    @option("amount", "How much to add; with a minus, how much to take")
    @options.with_reason
    @options.for_gang
    async def adjust(
        self, interaction: Interaction, resource: str, amount: int, reason: str, gang: str | None = None
    ) -> None:
        await perform(interaction, adjust_gang(resource, amount, reason, gang))

    @app_commands.command(description="Side with Order or Chaos, or stay Unaligned")
    @option("allegiance", "Who the gang sides with")
    @app_commands.choices(allegiance=options.choices(*ALLEGIANCES))
    @options.for_gang
    async def allegiance(self, interaction: Interaction, allegiance: str, gang: str | None = None) -> None:
        await perform(interaction, declare_allegiance(allegiance, gang))


async def setup(bot: Ascendancy) -> None:
    await bot.add_cog(Gang())
