"""A hidden Territory is unnamed wherever a player can look, until it is first held."""

import pytest

from tests.rules.map.conftest import as_file, exported, offered, road

WEEKS = [{"name": "War", "weeks": 4, "text": "Fight."}]
SECRET = {"hidden": True, "income": "77 Gold", "text": "Dragons."}
TELLING = ("Ford", "77 Gold", "77 gold", "Dragons")


async def all_that_a_player_sees(club, player):
    looks = [
        await player(command)
        for command in (
            "territory list",
            "territory map",
            "house-rule list",
            "campaign status",
            "campaign history",
        )
    ]
    looks.append(await player.press(looks[1], "Links in words"))
    looks += [await player("campaign history", entry=number) for number in range(1, 13)]
    looks += [await player("rule", name=name) for name in ("Mill", "For", "Tunn")]
    looks += [await player("territory show", territory=name) for name in ("Forx", "Tunnelx")]
    looks.append(await player("battle challenge", opponent="Bob"))
    texts = [f"{look.text} {look.buttons}" for look in looks]
    for command, option in (("rule", "name"), ("territory show", "territory"), ("battle report", "stake")):
        texts += [str(await player.suggestions(command, option, typed)) for typed in ("", "Fo", "Tun")]
    texts += [(await club.export(form)).decode() for form in ("rules", "csv", "html")]
    return "\n".join([*texts, *club.announcements()])


@pytest.mark.discord
async def test_everywhere_that_a_player_can_look(realm):
    pool = {"add": ["Ford"]}
    club = await realm(territories=road(Ford=SECRET), phases=WEEKS, pool=pool, held={"Ann": ["Mill"]})
    await club.arbitrator("arbitrator announce", text="Beware the Ford.")
    assert ["Beware the Unknown 5" in post for post in club.announcements()] == [True]
    await club.advance()
    seen = await all_that_a_player_sees(club, club.order)
    assert "Beware the Unknown 5" in seen and not [word for word in TELLING if word in seen]
    await club.order.refused("campaign export", "only an Arbitrator", format="json")
    for command, option in (("territory show", "territory"), ("rule", "name")):
        guess = await club.order(command, **{option: "Ford"})
        assert guess.stopped and "Unknown" not in guess.text.split("Choose")[0]
        assert "77 Gold" in await club.arbitrator(command, **{option: "Ford"})
    own_view = await club.arbitrator("territory map")
    assert "Unknown 5 is Ford" in own_view
    assert "Ford" not in await club.arbitrator.press(own_view, "Show everyone")
    assert (await exported(club.arbitrator))["territories"][2]["name"] == "Ford"
    copy = as_file(**await exported(club.order))
    assert "Unknown 5" in await club.arbitrator("campaign import", file=copy)


async def test_it_is_named_once_held_and_a_void_does_not_hide_it(realm):
    club = await realm(territories=road(Ford=SECRET), stake_must_touch=True, held={"Ann": ["Mill"]})
    assert await offered(club.order, "Bob") == ["Gate", "Unknown 4"]
    await club.order.refused("battle challenge", "no stake called", opponent="Bob", stake="Ford")
    drawn = await club.order.does("battle report", opponent="Bob", result="draw", stake="unknown 4")
    assert "Ford" not in drawn
    won = await club.order.does("battle report", opponent="Cat", result="win", stake="Unknown 4")
    assert "takes Ford" in won
    await club.arbitrator.confirms("arbitrator void", battle=2, reason="a slip")
    assert await offered(club.order, "Bob") == ["Ford", "Gate"]
    await club.arbitrator.confirms(
        "campaign import", file=as_file(territories=road(Ford=SECRET | {"text": "Ash."}))
    )
    assert "Ash." in await club.order("rule", name="Ford")
    await club.order.does("campaign export", format="json")


@pytest.mark.discord
async def test_hiding_by_command_covers_what_was_said_before(realm):
    club = await realm(phases=WEEKS, held={"Ann": ["Mill"]})
    await club.order.does("gang edit", name="Ford Raiders")
    club.announcements()
    told = await club.arbitrator("house-rule map", territory="Ford", hidden=True)
    assert told.private and "Unknown 5" in club.announcements()[-1]
    await club.arbitrator("house-rule territory", name="Lair", income="77 Gold", hidden=True)
    seen = await all_that_a_player_sees(club, club.order)
    assert "Ford Raiders" in seen
    assert not [word for word in ("Ford", "Lair", "77 Gold") if word in seen.replace("Ford Raiders", "")]
    await club.arbitrator.refused("house-rule map", "is held", territory="Mill", hidden=True)
    await club.arbitrator("house-rule map", territory="Ford", hidden=False)
    assert "Ford, " in await club.order("territory list")
    await club.give("Bob", "Lair")
    assert "Bob: Lair" in await club.order("territory list")


@pytest.mark.discord
async def test_one_of_the_books(realm):
    entries = [{"name": "Tunnels", "links": ["Old Ruins"], "hidden": True}]
    club = await realm("dominion", territories=entries, stake_must_touch=True)
    asked = await club.order("battle challenge", opponent="Bob")
    assert asked.buttons == ["Old Ruins", "Unknown 1"] and "Unknown 1: hidden until" in asked
    assert "Tunnels" not in await club.order.press(asked, "Unknown 1")
    for command, option in (("territory show", "territory"), ("rule", "name")):
        in_the_book = await club.order(command, **{option: "Tunnels"})
        assert not in_the_book.stopped and "Unknown" not in in_the_book and "Old Ruins" not in in_the_book
    assert "Tunnels" not in await club.order("house-rule list")
    assert b"Tunnels" not in await club.export("rules") + await club.export("html")


@pytest.mark.discord
async def test_what_it_gives_is_kept_back_too(realm):
    entries = [{"name": "Lair", "links": ["Tunnels"], "hidden": True}]
    club = await realm("dominion", territories=entries, boons={"Lair": [{"table": "Trolls live here"}]})
    assert "Trolls" not in await club.order("house-rule list") and b"Trolls" not in await club.export("rules")
    assert "Trolls" in await club.arbitrator("house-rule list")
    for typed in ("Lair", "Lai", "Trolls"):
        await club.order.refused("rule", f"called “{typed}”", name=typed)
    added = await club.arbitrator("territory pool", change="remove", territory="lair")
    assert added.private, "the options of a command with a public reply can be read"
    assert "Unknown 1 leaves the pool" in club.announcements()[-1]


async def test_a_players_own_words_are_left_alone(realm):
    club = await realm(territories=road(Ford=SECRET))
    await club.order.does("battle report", opponent="Bob", result="win", stake="Nothing")
    await club.order.does("battle note", text="We met at the Ford by night.")
    assert "at the Ford by night" in await club.chaos("battle show", battle=1)


async def test_undoing_the_hiding_names_it_again(realm):
    club = await realm()
    await club.arbitrator("house-rule map", territory="Ford", hidden=True)
    assert "Ford" not in await club.order("territory list")
    await club.arbitrator.confirms("arbitrator undo", reason="a slip")
    assert "Unclaimed: Gate, Mill, Ford, Keep" in await club.order("territory list")


@pytest.mark.discord
async def test_an_arbitrators_export_keeps_the_secret_when_it_is_imported(realm):
    club = await realm(territories=road(Ford=SECRET), stake_must_touch=True, held={"Ann": ["Mill"]})
    await club.arbitrator("house-rule map", territory="Mill", home="Ann")
    reply = await club.arbitrator("campaign export", format="json")
    file = "realm.json", await reply.messages[-1].attachments[0].read()
    await club.arbitrator.confirms("arbitrator delete")
    await club.arbitrator.does("campaign import", file=file)
    assert await offered(club.order, "Bob") == ["Gate", "Unknown 4"]
