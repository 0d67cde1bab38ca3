"""Which channels a member can view, and who else reads the one that they are in.

Discord is never asked. A channel that is not cached, such as an archived thread, counts as private. So does one
that the bot cannot view: Discord hides its permissions, and sends the same stand-in for every such channel.
"""

from dataclasses import dataclass

import discord

from rules.core.ledger.records import Campaign


def _is_private_thread(channel: object) -> bool:
    return isinstance(channel, discord.Thread) and channel.is_private()


def _governing(channel: object) -> discord.abc.GuildChannel | None:
    """The channel whose permissions apply: itself, or a thread's parent. None if they are not known."""
    found = channel.parent if isinstance(channel, discord.Thread) else channel
    if not isinstance(found, discord.abc.GuildChannel):
        return None
    return found if found.permissions_for(found.guild.me).view_channel else None


def _viewing_rules(channel: discord.abc.GuildChannel) -> dict[int, bool]:
    """The roles and members that are let in or kept out."""
    rules = ((whom.id, overwrite.view_channel) for whom, overwrite in channel.overwrites.items())
    return {whom: allowed for whom, allowed in rules if allowed is not None}


def _open_to_readers_of(channel: object, other: object) -> bool:
    """Whether a channel is open to everyone, or to the same people as another."""
    if (governing := _governing(channel)) is None or _is_private_thread(channel):
        return False
    rules = _viewing_rules(governing)
    theirs = _governing(other)
    if all(rules.values()) and governing.permissions_for(governing.guild.default_role).view_channel:
        return True
    return theirs is not None and rules == _viewing_rules(theirs)


def is_heard(here: object, campaign: Campaign) -> bool:
    """Whether a campaign's readers, and nobody else, follow what is said in a channel or thread.

    That is its channel, a further channel that the same people can view, or an open thread of either.
    """
    if getattr(here, "id", None) == campaign.channel:
        return True
    if not isinstance(here, discord.abc.GuildChannel | discord.Thread):
        return False
    places = {here.id}
    if isinstance(here, discord.Thread) and not here.is_private():
        places.add(here.parent_id)
    if campaign.channel in places:
        return True
    if places.isdisjoint(campaign.further_channels):
        return False
    home = here.guild.get_channel_or_thread(campaign.channel)
    return _open_to_readers_of(home, here) and _open_to_readers_of(here, home)


@dataclass(frozen=True)
class MemberViewpoint:
    """A member, in the channel or thread where they typed a command or pressed a button."""

    member: discord.Member
    here: object
    place: tuple[int, ...]
    """The id of that channel, or of that thread and then its parent."""

    def can_view(self, channel: int) -> bool:
        """Whether the member can view a channel. A private thread's members are known only while they are in it."""
        if channel in self.place:
            return True
        home = self.member.guild.get_channel_or_thread(channel)
        if (governing := _governing(home)) is None:
            return False
        rights = governing.permissions_for(self.member)
        return rights.view_channel and (rights.manage_threads or not _is_private_thread(home))

    def all_here_can_view(self, channel: int) -> bool:
        """Whether all who read this channel can view another: it is open to everyone, or to the same people."""
        if channel in self.place:
            return True
        return _open_to_readers_of(self.member.guild.get_channel_or_thread(channel), self.here)

    def is_heard_in(self, campaign: Campaign) -> bool:
        return is_heard(self.here, campaign)
