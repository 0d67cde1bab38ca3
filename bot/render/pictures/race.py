"""Each gang's place over time, as a line that ends at its name."""

from bot.render.pictures.canvas import FAINT, MARGIN, PANEL, WIDTH, Canvas, colour_of
from rules.core.base.pictures import Race

TOP = 156
LANE = 46
START = 140
FINISH = 370
DOT = 9


def draw(race: Race) -> Canvas:
    lanes = len(race.runners)
    stages = len(race.stages)
    rows = lanes + 1 if race.behind else lanes
    canvas = Canvas(TOP + LANE * rows - 6, race.title)
    start = MARGIN + 16 if stages > 4 else START
    finish = FINISH if stages > 1 else start
    xs = [start + (finish - start) * at / max(1, stages - 1) for at in range(stages)]
    floor = TOP + LANE * (rows - 1)
    for x, stage in zip(xs, race.stages, strict=True):
        canvas.pen.line((x, TOP - 22, x, floor + 16), PANEL, 3)
        canvas.write((x, TOP - 46), str(stage), FAINT, size=28, room=44 if stages > 6 else 60, align="centre")
    canvas.write((finish + 34, TOP - 46), f"← {race.unit}", FAINT, size=28)
    for number, runner in reversed(list(enumerate(race.runners, 1))):
        colour = colour_of(number)
        # Whoever was further back comes up from the foot.
        points = [(x, TOP + LANE * min(lane, lanes)) for x, lane in zip(xs, runner.lanes, strict=True)]
        canvas.pen.line(points, colour, 5)
        for x, y in points:
            canvas.pen.ellipse((x - DOT, y - DOT, x + DOT, y + DOT), colour)
        taken = canvas.write((WIDTH - MARGIN, y), runner.score, FAINT, size=28, align="right")
        room = WIDTH - MARGIN - taken - finish - 34
        canvas.write((finish + 22, y), f"{runner.place}. {runner.name}", colour, bold=True, room=room)
    if race.behind:
        canvas.write((finish + 22, floor), f"and {race.behind:,} more", FAINT, size=28)
    return canvas
