"""How each reader's CPU time grows with a run of one character, put at each marked place in its samples."""

import gc
import string
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from bot.files.archive import Landing
from bot.files.export import LARGEST
from rules.core.base.refusals import Refusal
from rules.core.base.text import CLOSE, OPEN
from rules.core.campaign.lifecycle import create_campaign
from rules.core.engine.asker import Person
from rules.core.views.exports.transfers import export_campaign
from tests.benchmarks.table import headline, show
from tests.support.memory import read_export
from tests.support.monkey import ARBITRATOR, CHANNEL, Monkey
from tests.support.readers import READERS, Reader

# One digit and a few letters stand for the rest. After ASCII come the characters that some reader treats specially.
CHARACTERS = f"{string.punctuation} \t\r\n\x0001adxkD×–é٣💀\xa0\u0301\u0f73\u200d\u3164\ufdfa{OPEN}{CLOSE}"
STEP = 4
MOST_GROWTH = 2 * STEP
"""A linear reader's time grows by STEP, and a quadratic one's by its square."""
TOO_SHORT_TO_TIME = 0.0002


def export(text):
    return read_export(text.encode(), Landing(1, None, 1, frozenset({1}), Person(1, "Ada"), ()))


async def export_sample():
    """A new campaign's export, with places around it, in the campaign's name, and in an entry's text."""
    with TemporaryDirectory() as folder:
        monkey = Monkey(Path(folder), 1, "uprising")
        await monkey.perform(ARBITRATOR, create_campaign("Hive Fall", "uprising", CHANNEL))
        text = (await monkey.perform(ARBITRATOR, export_campaign())).report.download.data.decode()
    assert export(text)
    text = text.replace("Hive Fall", "Hive Fall§", 1).replace('"title":"', f'"title":"§{OPEN}role:§', 1)
    return f"§{text}§"


def seconds(read, sample, character, length, tries=1):
    times = []
    for attempt in range(tries):
        # The text differs each time, so that no cache answers for the reader.
        text = sample.replace("§", character * (length - len(sample) - attempt))
        start = process_time()
        with suppress(Refusal):
            read(text)
        times.append(process_time() - start)
    return min(times)


def growth(read, sample, character, length):
    """A high figure may be the machine's noise, so it is taken again as the best of several."""
    for tries in (1, 3, 9):
        long = seconds(read, sample, character, length, tries)
        short = seconds(read, sample, character, length // STEP, tries)
        if (ratio := long / max(short, TOO_SHORT_TO_TIME)) < 1.25 * STEP:
            break
    return ratio, long


def one_place_each(sample):
    parts = sample.split("§")
    return ["".join(parts[:at]) + "§" + "".join(parts[at:]) for at in range(1, len(parts))]


def measure(reader):
    """Every case at a length that a CSV cell can hold. Then the slowest of them at the reader's limit."""
    cases = [(one, c) for sample in reader.samples for one in one_place_each(sample) for c in CHARACTERS]
    found = {case: growth(reader.read, *case, min(reader.longest, 24_000)) for case in cases}
    slowest = sorted(cases, key=lambda case: found[case][1])[-2:]
    steepest = max(cases, key=lambda case: found[case][0])
    at_limit = [
        growth(reader.read, *case, reader.longest // len(case[1].encode())) for case in (*slowest, steepest)
    ]
    ratios, times = zip(*found.values(), *at_limit, strict=True)
    return len(cases), max(ratios), f"{reader.longest:,}", 1000 * max(times)


async def run():
    gc.enable()
    too_steep, ratios = [], []
    readers = READERS | {"Export": Reader(export, [await export_sample()], LARGEST)}

    def rows():
        for name, reader in readers.items():
            cases, ratio, longest, ms = measure(reader)
            ratios.append(ratio)
            if ratio > MOST_GROWTH:
                too_steep.append(name)
            yield name, cases, ratio, longest, ms

    title = f"Readers: the worst growth in CPU time for {STEP} times the text, and the slowest case."
    show(title, ("Reader", "Cases", "Growth", "Longest text", "Slowest, ms"), rows())
    headline(f"The worst growth of a reader's time, for {STEP} times the text", max(ratios), str(MOST_GROWTH))
    assert not too_steep, f"These are not linear: {too_steep}"
