"""Who may see a campaign: those who can view its channel, its players, and those who may arbitrate it."""

import sqlite3
from typing import Protocol

from bot.store.queries import Directory, Store
from rules.core.engine.asker import Person
from rules.core.ledger.records import Campaign

_PLAYER_RECORDS = """
    SELECT campaign, id, EXISTS (
        SELECT 1 FROM records AS gang WHERE gang.kind = 'gang' AND gang.campaign = player.campaign
        AND json_extract(gang.data, '$.player') = player.id AND NOT json_extract(gang.data, '$.retired')
    )
    FROM records AS player WHERE kind = 'player' AND json_extract(data, '$.user') = ?
"""


class Viewpoint(Protocol):
    """A member, in the channel or thread where they typed a command or pressed a button."""

    def can_view(self, channel: int) -> bool: ...

    def all_here_can_view(self, channel: int) -> bool: ...

    def is_heard_in(self, campaign: Campaign) -> bool:
        """Whether the campaign's readers follow what is said here."""


async def hidden_from(
    person: Person, viewpoint: Viewpoint, store: Store, server: int, directory: Directory
) -> set[int]:
    """The ids of the campaigns that a person may not see. The file is read only if they cannot view some channel."""
    if person.manages_server or directory.server.arbitrator_role in person.roles:
        return set()
    campaigns = directory.campaigns
    if not (unseen := {c.id for c in campaigns.values() if not viewpoint.can_view(c.channel)}):
        return set()

    def joined(db: sqlite3.Connection) -> set[int]:
        rows = db.execute(_PLAYER_RECORDS, (person.user,))
        return {number for number, player, plays in rows if plays or player in campaigns[number].arbitrators}

    return unseen - await store.run(server, joined)
