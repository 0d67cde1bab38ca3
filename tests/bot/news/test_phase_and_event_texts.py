"""The texts of phases and events keep their formatting, by command and from a rules file."""

import tomllib

from tests.support.club import raw_text

RULES = '''
format = 1
system = "custom"
event = "Weather"
[[resources]]
name = "Scrap"
[[phases]]
name = "Siege"
weeks = 3
text = """
    ## The gates shut
    - No one *leaves*
    - Ash Dogs hold the [wall](https://example.org/wall)
"""
[[tables]]
name = "Weather"
dice = "D3"
rows = [{ roll = "1-3", name = "Windfall", text = "Every gang gains **{D6}** Scrap. ~~Every gang loses 9 Scrap.~~" }]
'''


async def test_from_a_rules_file(server, chronicle):
    await server.arbitrator.does(
        "campaign create", name="Walls", system="custom", rules=("rules.toml", RULES.encode())
    )
    await server.order.does("gang join", name="Ash Dogs")
    started = await server.arbitrator.does("campaign start")
    assert (
        "> ## The gates shut\n> - No one *leaves*\n> - Ash Dogs hold the [wall](https://example.org/wall)"
        in started.raw
    )
    assert "Every gang gains **1** Scrap." in started.raw and await server.books("Ash Dogs", "scrap") == 1
    await server.order.does("gang edit", name="*Ash* Dogs")
    page = (await chronicle()).html
    assert "<h5>The gates shut</h5>" in page and "<p>*Ash* Dogs hold the <a href" in page
    assert "gains <strong>1</strong> Scrap" in page
    written = tomllib.loads((await server.export("rules")).decode())
    assert written["phases"][0]["text"].startswith("## The gates shut\n- No one *leaves*\n")
    assert written["tables"][0]["rows"][0]["text"].startswith("Every gang gains **{D6}** Scrap.")


async def test_by_command(server):
    arbitrator = server.arbitrator
    await arbitrator.does("campaign create", name="Walls", system="custom")
    await server.order.does("gang join", name="Ash Dogs")
    calendar = await arbitrator.does(
        "house-rule calendar", phases="Calm 1 (See **the** [map](https://example.org/m)), Siege 2"
    )
    form = await arbitrator.press(await arbitrator.press(calendar, "Write a phase's text"), "Siege")
    await arbitrator.fill(form, text="# Shut\n> No way out")
    rows = "1-3 | **Smog** | It is __thick__, and ||deadly||:\n- stay in\n- pray\n4-6 | Sun | Nothing"
    await arbitrator.press(
        await arbitrator.fill(await arbitrator("house-rule table", name="Sky"), rows=rows), "Confirm"
    )
    await arbitrator.does("house-rule event", table="Sky")
    assert "> See **the** [map](https://example.org/m)." in (await arbitrator.does("campaign start")).raw
    form = await arbitrator("house-rule table", name="Sky")
    rows = form.form["components"][2]["component"]["value"].replace("Nothing", "Heat")
    await arbitrator.press(await arbitrator.fill(form, rows=rows), "Confirm")
    await arbitrator.confirms("arbitrator advance")
    week = raw_text(*server.posts())
    assert "> # Shut\n> ▎ No way out" in week
    assert "**Smog**.\n> It is __thick__, and ||deadly||:\n> - stay in\n> - pray\n" in week
