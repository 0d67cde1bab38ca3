import re

import pytest


async def test_joining_twice_makes_one_gang(founded):
    newcomer = founded.stranger.actor
    replies, _ = await founded.at_once(
        *(newcomer.slash(founded.channel, "gang join", name=n) for n in ("A", "B"))
    )
    assert [reply.private for reply in replies] == [False, True] and "already plays A" in replies[1]
    assert len(await founded.table()) == 5


async def test_bad_joins(founded):
    await founded.stranger.refused("gang join", "is taken", name="iron  SAINTS")
    await founded.stranger.refused("gang join", "needs a name", name="\u200b")
    await founded.stranger.refused("gang join", "from 0", name="Debtors", credits=-5)
    await founded.stranger.refused(
        "gang join", "Only an Arbitrator", name="Theirs", player=founded.arbitrator
    )
    await founded.arbitrator.refused(
        "gang join",
        "a bot",
        name="Bots",
        player=founded.guild.add_member(founded.env.create_user("b", bot=True)),
    )


async def test_an_arbitrator_acts_for_an_absent_player_in_public(founded):
    await founded.arbitrator.does("gang join", name="Grave Rats", player=founded.stranger)
    reply = await founded.arbitrator.does(
        "gang adjust", resource="Credits", amount=100, reason="prize", gang="grave rats"
    )
    assert "arbitrator, as Arbitrator, acts for Grave Rats" in reply and "prize" in reply
    assert "100 credits" in await founded.stranger.does("gang show")
    await founded.order.refused(
        "gang adjust", "Only stranger", resource="credits", amount=-1, reason="x", gang="Grave Rats"
    )
    assert await founded.order.suggestions("gang adjust", "gang") == ["Iron Saints"]
    assert len(await founded.arbitrator.suggestions("gang edit", "gang")) == 5


@pytest.mark.parametrize(
    "name",
    ["@everyone", "<@&1> <t:1:F>", "[win](https://example.com)", "# **big** ||x||", "\ufdd0player:1\ufdd1"],
)
async def test_a_name_stays_text_and_pings_nobody(club, name):
    await club.stranger.does("gang join", name=name, allegiance="order")
    reply = await club.stranger.does("battle report", opponent="Red Harvest", result="win")
    body = club.env.http_requests[-1].json["data"]
    assert (
        body["allowed_mentions"] == {"parse": [], "users": [club.chaos.id]}
        and body["content"] == f"<@{club.chaos.id}>"
    )
    assert name.strip("\ufdd0\ufdd1") in reply
    assert not re.search(r"(?<!\\)(@everyone|<@&|<t:1|\[win|://|\*\*big|\|\|)", reply.raw)
