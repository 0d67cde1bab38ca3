"""`ascendancy forget`, for someone who has left and cannot ask in Discord."""

import argparse
import asyncio

import pytest

from bot import cli, upkeep
from bot.instance import sole_instance
from bot.settings import Settings
from tests.bot.test_upkeep import backups, on_disk
from tests.support.club import Club


async def forget(club, user, server=None):
    return await asyncio.to_thread(
        upkeep.forget, Settings.model_construct(data_dir=club.folder), user, server
    )


async def test_a_person_is_erased_from_every_server_and_backup(club, capsys):
    host, user = Settings.model_construct(data_dir=club.folder), club.order.id
    other, unknowing = (Club(club.env, club.folder, club.dice, name) for name in ("Other", "Third"))
    await other.arbitrator.does("campaign create", name="Second", system="uprising")
    await unknowing.arbitrator.does("campaign create", name="Third", system="uprising")
    await other.join(club.order).does("gang join", name="Guests", allegiance="order")
    await club.order("gang adjust", resource="meat", amount=1, reason="my private note")
    await club.fold()
    upkeep.back_up(host)
    with sole_instance(host):
        assert "Stop the bot first" in await forget(club, user)
    assert "Nothing is stored" in await forget(club, user, 5)

    assert await forget(club, user, other.guild.id) is None
    assert str(user).encode() not in other.path.read_bytes() and b"my private note" in club.path.read_bytes()
    assert await forget(club, user) is None
    assert "from 3 servers, of which 1 knew them" in capsys.readouterr().out
    assert not any(
        trace.encode() in on_disk(club) for trace in (str(user), "order-player", "my private note")
    )
    await club.restart()
    assert await club.books("Iron Saints", "player") == "a former player" and upkeep.check(host) is None


async def test_a_damaged_backup_is_named_and_the_rest_is_erased(club, capsys):
    upkeep.back_up(Settings.model_construct(data_dir=club.folder))
    backups(club)[0].write_bytes(b"garbage" * 1000)
    assert "not complete on 1 server" in await forget(club, club.order.id)
    assert "is damaged" in capsys.readouterr().out and b"order-player" not in on_disk(club)


def test_a_user_is_given_by_id():
    assert cli.discord_id(" <@123456789012345678> ") == cli.discord_id("123456789012345678")
    for typed in ("0", "yarl", "1234", "0" * 18):
        with pytest.raises(argparse.ArgumentTypeError):
            cli.discord_id(typed)
