"""The hall of fame."""

import pytest

from rules.core.views.fame import careers
from tests.bot.test_access import shut_out

MOST_WINS = '[[triumphs]]\nname = "Warlord"\nmost = "won"\n'
CUP = '[[phases]]\nname = "Cup"\nweeks = 2\npairing = "knockout"\n'


@pytest.mark.discord
async def test_winners_records_and_head_to_head_by_button(hall):
    assert "Winners and Triumphs come here" in await hall.fame()
    await hall.begin(rules=MOST_WINS)
    await hall.play("Ants", "Bats")
    await hall.play("Ants", "Bats", "draw")
    await hall.end()
    await hall.begin("Autumn")
    await hall.play("Bats", "Ants")
    await hall.play("Bats", "Ants")
    winners = await hall.ann.does("campaign fame")
    assert winners.private and "First: Ants (ann)\nWarlord: Ants (ann)" in winners and "Autumn" not in winners
    record = await hall.ann.press(winners, "My record")
    assert "2 campaigns · 1 title · 1 Triumph\nWon 1 · drawn 1 · lost 2" in record
    assert "Autumn · Ants · under way\nWon 0 · drawn 0 · lost 2" in record and "First · Warlord" in record
    both = await hall.ann.press(record, "v bob")
    assert "4 games: 2–1 to bob, with 1 drawn\n\nAutumn: 2–0 to bob\nSpring: 1–0 to ann, with 1 drawn" in both
    shown = await hall.ann.press(both, "Show everyone")
    assert not shown.private and "ann v bob" in shown
    players = await hall.cy.press(await hall.cy.press(shown, "Hall of fame"), "Players")
    assert players.private and players.buttons[:3] == ["ann", "bob", "cy"]
    assert "Won 2 · drawn 1 · lost 1" in await hall.cy.press(players, "bob")
    assert "They have yet to meet" in await hall.cy.does("campaign fame", opponent=hall.ann)
    await hall.cy.refused("campaign fame", "two different members", opponent=hall.cy)
    await hall.cy.refused("campaign fame", "That member has played in no campaign", player=hall.di)


@pytest.mark.discord
async def test_a_hidden_campaign_is_neither_seen_nor_shown_to_everyone(hall):
    await hall.begin("Open")
    await hall.play("Bats", "Ants")
    await hall.end()
    den = hall.guild.create_text_channel("den")
    await shut_out(hall, hall.stranger, channel=den)
    await hall.begin("Secret", gangs=4, where=den)
    await hall.play("Ants", "Bats", where=den)
    await hall.end(where=den)
    for named in ({}, {"player": hall.ann}, {"player": hall.ann, "opponent": hall.bob}):
        outside = await hall.fame(**named)
        assert "Open" in outside and "Secret" not in outside
        inside = await hall.ann.does("campaign fame", **named)
        assert "Secret" in inside
        shown = await hall.ann.press(inside, "Show everyone")
        assert not shown.private and shown.text == outside.text
    await hall.stranger.refused("campaign fame", "played in no campaign", player=hall.di)
    assert "di" not in (await hall.stranger.press(await hall.fame(), "Players")).buttons
    shown = await hall.ann.press(await hall.ann.does("campaign fame", where=den), "Show everyone")
    assert not shown.private and "Secret" in shown


@pytest.mark.discord
async def test_a_shared_title_then_a_void_a_reopening_and_a_deletion(hall):
    await hall.begin()
    await hall.play("Ants", "Cats")
    await hall.play("Bats", "Cats")
    await hall.end()
    standings = await hall.ann.does("campaign standings")
    assert "Joint first: Ants (ann) and Bats (bob)" in await hall.ann.press(standings, "Hall of fame")
    assert "1 title" in await hall.fame(hall.bob)
    await hall.arbitrator.confirms("arbitrator void", battle=2, reason="never played")
    assert "First: Ants (ann)" in await hall.fame() and "title" not in await hall.fame(hall.bob)
    await hall.arbitrator.does("arbitrator reopen")
    assert "Spring" not in await hall.fame()
    assert "1 campaign\nWon 1" in await hall.fame(hall.ann)
    await hall.arbitrator.confirms("arbitrator delete")
    await hall.ann.refused("campaign fame", "You have played in no campaign", player=hall.ann)
    assert not hall.sql("SELECT * FROM digests")


@pytest.mark.parametrize("games", [[], [("Ants", "Bats", "draw")]])
async def test_with_no_win_there_is_no_champion(hall, games):
    await hall.begin()
    for game in games:
        await hall.play(*game)
    await hall.end()
    assert "No champion." in await hall.fame()


@pytest.mark.parametrize(("finished", "told"), [(True, "Champion: Bats (bob)"), (False, "No champion.")])
async def test_a_knockout_outranks_the_table(hall, finished, told):
    await hall.begin(rules='[[phases]]\nname = "League"\nweeks = 1\n' + CUP, gangs=2)
    await hall.play("Ants", "Bats")
    await hall.play("Ants", "Bats")
    await hall.arbitrator.confirms("arbitrator advance")
    if finished:
        await hall.play("Bats", "Ants")
    await hall.end()
    assert told in await hall.fame() and "title" not in await hall.fame(hall.ann)


async def test_a_side_s_victory(club):
    await club.chaos.does("battle report", opponent="Iron Saints", result="win")
    await club.arbitrator.confirms("arbitrator end")
    victors = "Victory for Chaos: Red Harvest (chaos-player) and Sump Sirens (chaos2-player)"
    assert victors in await club.order.does("campaign fame")
    assert "1 campaign · 1 on the winning side\n" in await club.order.does(
        "campaign fame", player=club.chaos2
    )
    assert "winning side" not in await club.order.does("campaign fame", player=club.order)


async def test_a_side_that_wins_by_triumphs(hall):
    await hall.begin(rules=MOST_WINS, gangs=0)
    for side in ("Red", "Blue"):
        await hall.arbitrator.does("house-rule side", name=side)
    await hall.arbitrator.does("arbitrator ruling", ruling="sides-win-by", value="triumphs")
    await hall.ann.does("gang join", name="Ants", side="Red")
    await hall.bob.does("gang join", name="Bats", side="Blue")
    await hall.arbitrator.does("campaign start")
    await hall.play("Bats", "Ants")
    await hall.end()
    assert "Victory for Blue: Bats (bob)" in await hall.fame()


@pytest.mark.parametrize(
    ("variant", "told"),
    [("helmawrs-war", "Victory for the outlaws"), ("last-gang-standing", "No champion.")],
)
async def test_a_variant_s_own_ending(hive, variant, told):
    await hive.begin(variant, gangs=3)
    if variant == "last-gang-standing":
        await hive.fight(hive.saints, "Ash Dogs, Sump Rats", stake=None)
    await hive.arbitrator.confirms("arbitrator end")
    assert told in await hive.saints.does("campaign fame")


async def test_games_stay_with_whoever_played_them_and_the_title_goes_with_the_gang(hall):
    await hall.begin(rules='[[phases]]\nname = "League"\nweeks = 4\n')
    await hall.play("Ants", "Bats")
    await hall.arbitrator.confirms("arbitrator advance")
    await hall.arbitrator.does("arbitrator transfer", gang="Ants", player=hall.di)
    await hall.di.does("battle report", opponent="Bats", result="draw", rematch=True)
    await hall.play("Cats", "Ants", "loss", week=1)
    await hall.end()
    assert "1 campaign\nWon 2 · drawn 0 · lost 0" in await hall.fame(hall.ann)
    assert "1 campaign · 1 title\nWon 0 · drawn 1 · lost 0" in await hall.fame(hall.di)
    assert "1 game: 1–0 to ann" in await hall.fame(hall.bob, hall.ann)


async def test_a_battle_counts_once_for_a_player_with_several_gangs(hall):
    await hall.begin()
    await hall.arbitrator.does("arbitrator ruling", ruling="per-player", value="two")
    await hall.arbitrator.does("gang join", name="Asps", player=hall.ann)
    report = {"result": "win", "gang": "Ants", "rematch": True}
    await hall.arbitrator.does("battle report", opponent="Bats", allies="Asps", **report)
    await hall.arbitrator.does("battle report", opponent="Asps", **report)
    record = await hall.fame(hall.ann)
    assert "1 campaign\nWon 1 · drawn 0 · lost 0\nCounted apart: 1 game between their own." in record
    assert "Spring · Ants, Asps" in record and "1 game: 1–0" in await hall.fame(hall.ann, hall.bob)


async def test_allies_and_fellow_losers_have_not_met(hall):
    await hall.begin()
    await hall.play("Ants", "Cats", "draw", allies="Bats")
    await hall.play("Cats", "Ants, Bats")
    assert "yet to meet" in await hall.fame(hall.ann, hall.bob)
    assert "2 games: 1–0 to cy, with 1 drawn" in await hall.fame(hall.ann, hall.cy)


async def test_what_was_not_played_or_does_not_score_is_counted_apart(hall):
    await hall.begin(rules='[[phases]]\nname = "League"\nweeks = 2\n[limits]\nscoring_games = 1\n')
    await hall.play("Ants", "Bats")
    await hall.play("Ants", "Bats")
    await hall.play("Ants", "Bats", "walkover")
    await hall.play("Ants", "Cats", "forfeit")
    apart = "Counted apart: 1 game over the limit, 1 walkover and 1 forfeit."
    assert f"Won 1 · drawn 0 · lost 0\n{apart}" in await hall.fame(hall.ann)
    assert "1 game: 1–0" in await hall.fame(hall.ann, hall.bob)


async def test_a_side_battle_is_counted_apart(club):
    await club.advance(3)
    await club.order.does("battle report", opponent="Red Harvest", result="win")
    record = await club.order.does("campaign fame", player=club.order)
    assert "Won 0 · drawn 0 · lost 0\nCounted apart: 1 side battle." in record


async def test_a_bye_is_no_win(hall):
    await hall.begin(rules='[[phases]]\nname = "League"\nweeks = 2\npairing = "round robin"\n')
    await hall.arbitrator.confirms("arbitrator advance")
    records = [await hall.fame(player) for player in (hall.ann, hall.bob, hall.cy)]
    assert sum("Won 0 · drawn 0 · lost 0\nCounted apart: 1 bye." in record for record in records) == 1


async def test_a_non_player_gang_wins_no_title_and_has_no_record(hall):
    await hall.begin(gangs=2)
    await hall.arbitrator.does("gang join", name="Patrol", played_by="nobody")
    for opponent in ("Patrol", "Patrol"):
        await hall.play("Ants", opponent, "loss")
    await hall.play("Ants", "Bats")
    await hall.end()
    assert "First: Ants (ann)" in (winners := await hall.fame())
    assert (await hall.ann.press(await hall.ann.does("campaign fame"), "Players")).buttons[:3] == [
        "ann",
        "bob",
        "Hall of fame",
    ]
    assert "Patrol" not in winners and "Won 1 · drawn 0 · lost 2" in await hall.fame(hall.ann)


@pytest.mark.discord
async def test_a_forgotten_player_leaves_only_their_gang(hall):
    await hall.begin()
    await hall.play("Ants", "Bats")
    await hall.end()
    before = await hall.fame(hall.bob, hall.ann)
    assert "Ants (ann)" in await hall.fame()
    await hall.ann.confirms("privacy forget")
    assert str(hall.ann.id).encode() not in hall.path.read_bytes()
    assert "First: Ants (a former player)" in await hall.fame()
    await hall.stranger.refused_press(before, "ann", "played in no campaign")
    record = await hall.fame(hall.bob)
    assert "lost 1" in record and "v ann" not in record.buttons


@pytest.mark.discord
async def test_only_a_campaign_that_has_changed_is_read_again(hall, monkeypatch):
    read = []
    honours_of = careers.honours_of
    monkeypatch.setattr(
        careers, "honours_of", lambda turn: read.append(turn.campaign.name) or honours_of(turn)
    )
    await hall.begin()
    await hall.end()
    await hall.begin("Autumn")
    await hall.fame(hall.ann)
    hall.env.bot.cache.forget(hall.guild.id)
    await hall.fame(hall.bob)
    await hall.play("Ants", "Bats")
    assert "Won 1" in await hall.fame(hall.ann)
    assert read == ["Autumn", "Spring", "Autumn"]


async def test_many_campaigns_are_paged(hall):
    for number in range(1, 6):
        await hall.begin(f"Season {number}", gangs=2)
        await hall.end()
    assert "Season 5" in (first := await hall.fame()) and "Season 1" not in first
    assert "Season 1" in await hall.stranger.press(first, "Next")
