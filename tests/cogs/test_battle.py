async def test_wins_stay_with_the_side_fought_for(club):
    await club.order.does("battle report", opponent="Red Harvest", result="win")
    refusal = await club.arbitrator("gang allegiance", allegiance="chaos", gang="Iron Saints")
    await club.arbitrator.press(refusal, "Override")
    row = (await club.table())["Iron Saints"]
    assert (row["allegiance"], row["wins_for_order"], row["wins_for_chaos"]) == ("Chaos", 1, 0)
    assert "Order 1 – Chaos 0" in await club.advance()


async def test_confirming(club):
    card = await club.order.does("battle report", opponent="Red Harvest", result="win")
    for outsider in (club.order, club.free, club.stranger):
        for button in ("Confirm", "Dispute"):
            await outsider.refused_press(card, button, "Only Red Harvest")
    await club.restart()
    confirmed = await club.chaos.press(card, "Confirm")
    assert confirmed.message.id == card.message.id and "Confirmed by Red Harvest" in confirmed
    assert "Confirm" not in confirmed.buttons


async def test_a_dispute_is_flagged_and_the_battle_counts_meanwhile(club):
    card = await club.chaos.does("battle report", opponent="Iron Saints", result="win")
    dispute = await club.order.fills(card, "Dispute", reason="We drew")
    assert "We drew" in dispute
    assert dispute.message.content == f"<@{club.arbitrator.id}>" and not dispute.private
    await club.order.refused_press(card, "Dispute", "already disputed")
    announcement = await club.advance()
    assert "Chaos gains Ascendancy" in announcement and "Battle 1 is disputed by Iron Saints" in announcement
    await club.chaos.refused_press(dispute, "Let it stand", "Only an Arbitrator")
    assert "Battle 1 stands" in await club.arbitrator.press(dispute, "Let it stand")
    await club.order.refused_press(card, "Dispute", "has settled")
    assert "disputed" not in await club.order.does("campaign status")


async def test_both_players_report_one_battle(club):
    await club.order.does("battle report", opponent="Red Harvest", result="win")
    agreed = await club.chaos.refused(
        "battle report", "looks like battle 1", opponent="Iron Saints", result="loss"
    )
    assert agreed.buttons == ["It was another battle", "Confirm"]
    differs = await club.chaos.refused("battle report", "differs", opponent="Iron Saints", result="win")
    assert differs.buttons == ["It was another battle", "Dispute"]
    assert "Red Harvest reported a win" in await club.chaos.press(differs, "Dispute")
    assert "Battle 2" in await club.chaos.press(agreed, "It was another battle")
    assert agreed.is_closed
    assert await club.books("Iron Saints", "played", "won", "drawn", "lost") == (2, 2, 0, 0)


async def test_a_double_tap_is_one_battle(club):
    taps = (
        club.order.actor.slash(club.channel, "battle report", opponent="Ash Dogs", result="win")
        for _ in range(5)
    )
    replies, _ = await club.at_once(*taps)
    assert [reply.private for reply in replies] == [False, True, True, True, True]
    assert await club.books("Iron Saints", "played", "won", "drawn", "lost") == (1, 1, 0, 0)


async def test_an_interaction_delivered_twice_acts_once(club):
    tap = club.order.actor.slash(
        club.channel, "battle report", opponent="Ash Dogs", result="win", rematch=True
    )
    _, payloads = await club.at_once(tap)
    await club.restart()
    await club.deliver(*payloads)
    assert (
        await club.books("Iron Saints", "played", "won", "drawn", "lost") == (1, 1, 0, 0) and not club.posts()
    )


async def test_suggesting_opponents(club):
    assert await club.order.suggestions("battle report", "opponent") == [
        "Red Harvest",
        "Ash Dogs",
        "Sump Sirens",
    ]
    assert await club.order.suggestions("battle report", "opponent", "Ash Dogs, sir") == [
        "Ash Dogs, Sump Sirens"
    ]
    await club.order.does("battle report", opponent="Ash Dogs", result="win")
    assert await club.order.suggestions("battle show", "battle") == [1]


async def test_the_challenger_rolls_once_and_the_report_remembers(club):
    started = await club.order.does("battle start", opponent="Red Harvest", faces="3")
    assert "Bonds of Order: Crack Down" in started
    await club.order.refused("battle start", "Crack Down", opponent="Red Harvest", faces="1")
    await club.chaos.refused("battle start", "Crack Down", opponent="Iron Saints")
    await club.restart()
    reported = await club.chaos.does("battle report", opponent="Iron Saints", result="win")
    assert "battle 1: Red Harvest beat Iron Saints" in reported and "Crack Down" in club.card()
    await club.chaos.press(club.card(), "Retract")
    assert "Crack Down" in await club.order.press(started, "I won")
    await club.chaos.refused_press(started, "I won", "differs")


async def test_after_an_arbitrators_advance_the_same_gangs_fight_afresh(club):
    await club.order.does("battle report", opponent="Red Harvest", result="win")
    await club.advance()
    card = await club.chaos.does("battle report", opponent="Iron Saints", result="loss")
    twin = await club.chaos.refused_press(card, "Move to week 1", "already has battle 1")
    await club.chaos.press(twin, "Same game: retract mine")
    assert await club.books("Iron Saints", "played", "won", "drawn", "lost") == (1, 1, 0, 0)
