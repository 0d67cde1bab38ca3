"""A mend against the act that it mends. The two take turns, so a busy machine slows both alike."""

from tests.benchmarks.plays.campaigns import played
from tests.benchmarks.plays.uprising import GANGS, pair, report
from tests.benchmarks.table import headline, ms, new_table, show

SIZES = {"Uprising": 1, "Uprising, ten times": 10}
ROUNDS = 24
ACTS_BETWEEN = 200
ENTERING = "Casualties, entered"
MENDS = {
    "Change Casualties, adding one": ENTERING,
    "Change Casualties, swapping one: asking": ENTERING,
    "Change Casualties, swapping one: Agree": ENTERING,
    "Change Casualties: opening the form": "button: My turn",
    "Undo, at once": "`/gang buy`",
    "Undo, after 200 acts": "a later purchase",
}
"""Each mend, with the act that it is held against."""


async def change(table, user, done, label, out):
    form = await table.press(user, done, "Change Casualties", "Change Casualties: opening the form")
    return await table.fill(user, form, label, out=out)


async def change_casualties(table, number, scale):
    user, rival, _ = pair(number, GANGS * scale)
    card = await report(table, number, scale)
    form = await table.press(user, card, "My turn")
    (out,) = (label["component"] for label in form["components"] if label["component"]["custom_id"] == "out")
    fit = [option["label"] for option in out["options"]][-4:]
    done = await table.fill(user, form, ENTERING, out=fit[:2])
    await change(table, user, done, "Change Casualties, adding one", fit[:3])
    request = await change(table, user, done, "Change Casualties, swapping one: asking", fit[1:])
    await table.press(rival, request, "Agree", "Change Casualties, swapping one: Agree")


async def undo_purchases(table):
    async def buy(label=None):
        return await table.slash(10, "gang buy", label, item="Axe", price=5)

    for _ in range(ROUNDS):
        await table.press(10, await buy(), "Undo", "Undo, at once")
    table.timing = False
    earlier = [await buy() for _ in range(ROUNDS)]
    for _ in range(ACTS_BETWEEN):
        await buy()
    table.timing = True
    for bought in earlier:
        await buy("a later purchase")
        await table.press(10, bought, "Undo", "Undo, after 200 acts")


async def measure(file, scale):
    async with new_table(template=file) as table:
        for number in range(ROUNDS):
            await change_casualties(table, number, scale)
        await undo_purchases(table)
        await table.stop()
        return table.times


async def run():
    files = await played(*SIZES)
    sizes = [await measure(files[name], scale) for name, scale in SIZES.items()]
    rows = []
    for mend, act in MENDS.items():
        ratios = tuple(ms(times[mend]) / ms(times[act]) for times in sizes)
        rows.append((mend, *(ms(times[label]) for times in sizes for label in (mend, act))))
        headline(f"{mend}, as a multiple of the act: usual; ten times", ratios, "2")
    show("Mending", ("Median ms", "Usual", "Its act", "Ten times", "Its act"), rows)
