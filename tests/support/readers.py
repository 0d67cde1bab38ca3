"""Every reader of users' text, with samples that it accepts. The fuzzing and the benchmark both spoil them.

A § in a sample is a place for the benchmark to put a long run of one character.
"""

import json
import random
from collections.abc import Callable
from typing import NamedTuple

from pydantic_core import to_json

from bot.files.text import text_in
from bot.files.uploads import LARGEST_TEXT
from bot.render.markup import markdown
from rules.core.base.dice import Dice
from rules.core.base.names import find, find_several, likeliest, lookup, near_miss, new_name
from rules.core.base.table_rows import read_table
from rules.core.base.text import CLOSE, OPEN, clean
from rules.core.base.timing.times import read_time, read_zone
from rules.core.campaign.house.sorts.tables.own import TableRule
from rules.core.campaign.people.links import read_link
from rules.core.engine.forms import read_number
from rules.core.ledger.records import Player
from rules.core.ledger.state import State
from rules.necromunda.fighters.records import CHARACTERISTICS
from rules.necromunda.imports.importing import read_roster
from rules.necromunda.imports.listing import Listing
from tests.support.documents import GYRINX_2026, GYRINX_LIST, GYRINX_PRINT, as_saved_page
from tests.support.files import ganger, munda_campaign, munda_gang, yaktribe
from tests.support.gyrinx_pages import classic_page, sheet_2026

LONGEST_OPTION = 6000
"""Discord's limit. A form's answer is shorter still."""
NAMES = ["Iron Saints", "Smoke, Mirrors", "Zoë’s 👩\u200d🚀", *(f"Gang {n}" for n in range(247))]
NAMED = [Player(id=n, user=n, name=name) for n, name in enumerate(NAMES, 1)]


class Reader(NamedTuple):
    read: Callable[[str], object]
    samples: list[str]
    longest: int = LONGEST_OPTION


def uploaded(text):
    return text_in(text.encode(errors="surrogatepass"))


def roster(text):
    """What is read must survive being stored in a prompt."""
    return [Listing.model_validate(one) for one in json.loads(to_json(read_roster(uploaded(text))))]


def table(text):
    """What is read must make a valid house rule."""
    dice, rows, _ = read_table(uploaded(text), None)
    return TableRule(id=1, name="Smog", dice=dice, rows=rows)


def roll(notation, faces=None):
    return Dice(random.Random(0).randrange, faces).roll(notation)


def typed(read):
    """An action's arguments are cleaned before it runs."""
    return lambda text: read(clean(text))


def builder_file(file):
    return file[1].decode().replace("\\u00a7", "§")


def marked(sample, *places):
    for place in places:
        sample = sample.replace(place, f"{place}§", 1)
    return sample


READERS = {
    "Roster, as lines": Reader(
        roster,
        [
            "§Vesna§, Leader§, §245§, 3, 6\n§\nTam, Ganger, 50\n§",
            '```csv§\nname§,type,cost,status,gang\n1. Zoë,Gang Queen,"1,000",dead§,Saints§\n```',
            "Name;Type;Cost (cr);XP\nBo;Juve;35 cr;2\nTotal§;;35",
            "§[b]§Ula[/b] (§Leader§)§: axe§, T3§ - 245§ cr\nTam - Juve (§65§)\nTotal§: 310§",
            "# §Saints\n| Name§ | Type | Cost | Injuries\n|§-§-|--|--|-§\n| **§Ula** | Leader | 245 | §Hobbled",
        ],
        LARGEST_TEXT,
    ),
    "Roster, from Gyrinx": Reader(
        roster,
        [
            marked(GYRINX_PRINT, "Escher", "310", "Vesna", "Queen", "(245", "6 XP", "Eye"),
            marked(GYRINX_2026, "(Leader", "Gear\n"),
            marked(as_saved_page(GYRINX_LIST), "<script", "<!--", "<h3", "&quot"),
            marked(sheet_2026(), "Rust Kings\n", "Owned by", "215¢", "Rapid Fire", "Skills\n"),
            marked(classic_page(), "Road Captain", "XP\n", "Injuries"),
        ],
        LARGEST_TEXT,
    ),
    "Roster, as JSON": Reader(
        roster,
        [
            "§"
            + builder_file(yaktribe([ganger(1, "Bo§", "Juve", "35§", skills=["Dodge§"])], url="a.org§"))
            + "§",
            builder_file(munda_gang()).replace('"Specialist"', '"Specialist§"').replace("210", "210§"),
            builder_file(munda_campaign("Rust Kings")),
        ],
        LARGEST_TEXT,
    ),
    "Table": Reader(
        table,
        [
            "§D6§,Name,Text\n1§-3,Smog§,Lose {D3} Meat§\n4+,Clear§\n§",
            "1-2§. Sump Gas§: Lose {D6x10§} credits\n3 to 6 Calm",
            "Effect\t2D6\tResult\nRun\t6 or less\tRats\nRest\t7-12\tQuiet",
            "| D6§ | Find | Worth§ |\n|-|-|-|\n| 1-6 | [§Scrap](/§a) | 5§ |\n| 7+§ | Gold | 9 |",
            "1-5  Smog\nIt §stings\n6  Again\n§  1-3§  Ammo\n  4-6  Meat",
        ],
        LARGEST_TEXT,
    ),
    "Dice": Reader(typed(roll), ["§2D6§x10 + (§d3-1)§ # loot§", "4d6kh3", "6D6§ r1§ 4+ §hits", "D66"]),
    "Real dice": Reader(typed(lambda faces: roll("2D6+D66", faces)), ["§3§ and 4, 5-6§"]),
    "Number": Reader(typed(read_number), ["§-§1,000§ cr§"]),
    "Characteristics": Reader(
        typed(CHARACTERISTICS.read), ["§T§3§ Weapon Skill 4+§", "5 4 3 3 3 1 4 1 7 7 8 8"]
    ),
    "New name": Reader(typed(lambda name: new_name(name, NAMED, "gang")), ["§Rust§ Kings§"]),
    "Name, with suggestions": Reader(
        typed(lambda name: (likeliest(name, NAMES), near_miss(name, NAMES), find(name, NAMED, "gang"))),
        ["§iron§ saints§", NAMES[2]],
    ),
    "List of names": Reader(
        typed(lambda names: find_several(names, ",;+&", lambda name: lookup(name, NAMED))),
        ["§Smoke, Mirrors§ & Gang 7§"],
    ),
    "Time of day": Reader(typed(read_time), ["§7§:30 pm§", "19h30", "noon"]),
    "Time zone": Reader(typed(read_zone), ["§Europe/§London§", "UTC+2§", "new york"]),
    "Link": Reader(typed(read_link), ["§https://example§.org/gang§"]),
    "Text, as Markdown": Reader(
        lambda line: markdown(line, State()),
        [f"§1. *a* {OPEN}strong:{CLOSE}§ {OPEN}link:https://a§.org{CLOSE} {OPEN}§"],
        1_000_000,
    ),
}
