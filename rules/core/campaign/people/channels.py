"""Further channels that a campaign is played from. Only its main channel decides who may see the campaign."""

from rules.core.base.refusals import Refusal
from rules.core.base.text import channel
from rules.core.engine.actions import action
from rules.core.engine.turn import Turn

MOST_FURTHER_CHANNELS = 10


@action("set_further_channel", "open", arbitrators_only=True)
def set_further_channel(turn: Turn, place: int, wanted: bool, reason: str | None = None) -> None:
    campaign = turn.campaign
    further = turn.campaign.further_channels
    if place == campaign.channel:
        raise Refusal(f"Announcements go to {channel(place)}, so it is always played from. Move them first.")
    if wanted == (place in further):
        raise Refusal(f"{campaign.name} is {'already' if wanted else 'not'} played from {channel(place)}.")
    if not wanted:
        turn.set(campaign, further_channels=tuple(other for other in further if other != place))
        turn.reply.title = f"{campaign.name} has one channel fewer"
        turn.reply.say(f"It is no longer played from {channel(place)}.")
        return
    if len(further) >= MOST_FURTHER_CHANNELS:
        raise Refusal(f"A campaign can have up to {MOST_FURTHER_CHANNELS} further channels.")
    turn.set(campaign, further_channels=(*further, place))
    turn.reply.title = f"{campaign.name} has a further channel"
    turn.reply.say(
        f"It can be played from {channel(place)}. Announcements stay in {channel(campaign.channel)}."
    )
    turn.reply.show(
        f"It is still as private as {channel(campaign.channel)}. "
        "Cards are posted in a further channel only while the same people can view both."
    )
