"""The standings, on screen and as a sheet."""


async def test_standings_and_export(club):
    await club.order.does("battle report", opponent="Red Harvest", result="win")
    await club.order.does("battle report", opponent="Ash Dogs", result="draw")
    await club.chaos2.does("battle report", opponent="Iron Saints", result="win")
    standings = await club.stranger.does("campaign standings")
    assert [
        line.split(" · ")[0] for line in standings.text.splitlines() if line[:1].isdigit() and ". " in line
    ] == [
        "1. Iron Saints",
        "2. Sump Sirens",
        "3. Ash Dogs",
        "4. Red Harvest",
    ]
    row = (await club.table())["Iron Saints"]
    assert list(row.values())[:6] == ["Iron Saints", "order-player", 3, 1, 1, 1]
    assert (
        ",".join(list(row)[:10])
        == "gang,player,played,won,drawn,lost,credits,reputation,meat,scavenging_rolls"
    )


async def test_names_stay_text_in_the_export(club):
    names = ["=1+1", "@SUM(A1)", "+x", 'Dé "Jà", Vu; 2']
    for number, name in enumerate(names):
        await club.member(f"-p{number}").does("gang join", name=name)
    table = await club.table()
    assert list(table)[4:] == ["'=1+1", "'@SUM(A1)", "'+x", 'Dé "Jà", Vu; 2']
    assert table["'=1+1"]["player"] == "'-p0"


async def test_standings_of_forty_long_names_fit(club):
    names = [f"{number:02}" + "*_😀" * 26 for number in range(40)]
    for number, name in enumerate(names):
        await club.member(f"{number}" + "_" * 30).does("gang join", name=name)
    page, seen = await club.stranger.does("campaign standings"), ""
    while "Next" in page.buttons:
        seen += page.text
        page = await club.stranger.press(page, "Next")
    assert all(name in seen + page.text for name in names)
