import re
from types import SimpleNamespace

from tests.support.club import Reply


def live(league, subject):
    """The one message with a subject, as it is now."""
    (message,) = league.cards(subject)
    return Reply(SimpleNamespace(acknowledged=True, modal=None, response=message, followups=[]))


def pinged(reply):
    return {int(user) for user in re.findall(r"<@(\d+)>", reply.message.content or "")}


def public(league):
    return [message for message in league.channel.history() if not message.flags.ephemeral]
