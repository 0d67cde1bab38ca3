"""Times of day and time zones, as people type them."""

import re
from collections.abc import Sequence
from datetime import time, timedelta

from rules.core.base.names import fold, near_miss
from rules.core.base.refusals import Refusal
from rules.core.base.text import listed, quoted
from rules.core.base.timing import places
from rules.core.base.timing.places import Town

END_OF_DAY = time(23, 59)
MOST_ZONES_OFFERED = 12
FAR_LARGER = 3
"""A large town is the one that is meant if it has this many times the people of any namesake."""
NEVER_PASSED_OVER = 150_000
"""A namesake with this many people is asked about all the same, as Birmingham, Alabama is."""
_TIME = re.compile(r"([0-9]{1,2})(?:[:.h]?([0-9]{2})(?::00)?|h)?(?:([ap])\.?m?\.?)?")
_TWELVE = r"(?:at)?(?:12(?:[:.]?00)?(?:o['’]?clock)?)?"
_NOON = re.compile(rf"{_TWELVE}(?:noon|mid-?day)\.?")
_END_OF_DAY = re.compile(rf"{_TWELVE}mid-?night\.?|24(?:[:.h]?00(?::00)?|h)?|endof(?:the)?day|eod")
_TWELVE_AM = re.compile(r"12(?:[:.]?00)? ?a\.?m?\.?", re.I)
_OFFSET = re.compile(r"(?:utc|gmt)?([-+])([0-9]{1,2}?)(?:[:.]?(00|30|45))?")
_AROUND_A_NAME = re.compile(r"^the | (?:(?:standard|daylight|summer) )?(?:time|time ?zone)$", re.I)
_FIXED_OFFSETS = ("EST", "MST", "GMT")
"""The database has zones of these names, which would be an hour out all summer for most who type them."""
_ALSO_CALLED = {
    "GB": ("uk", "britain", "greatbritain", "british", "england", "scotland", "wales", "northernireland"),
    "US": ("america", "unitedstatesofamerica"),
    "NL": ("holland", "nederland"),
    "DE": ("deutschland",),
    "AT": ("osterreich",),
    "CH": ("schweiz", "suisse"),
    "ES": ("espana",),
    "IT": ("italia",),
    "PL": ("polska",),
    "SE": ("sverige",),
    "NO": ("norge",),
    "DK": ("danmark",),
    "FI": ("suomi",),
    "CZ": ("czechia", "czechrepublic"),
    "AE": ("uae",),
    "America/New_York": ("et", "eastcoast", "nyc", "dc", "washingtondc"),
    "America/Chicago": ("ct",),
    "America/Denver": ("mt",),
    "America/Los_Angeles": ("pt", "pst", "westcoast", "washingtonstate"),
    "America/Toronto": ("ontario",),
    "America/Edmonton": ("alberta",),
    "America/Vancouver": ("britishcolumbia",),
    "Europe/Berlin": ("centraleuropean", "centraleurope"),
    "Europe/Athens": ("easterneuropean",),
    "Europe/Lisbon": ("westerneuropean",),
    "Australia/Sydney": ("newsouthwales",),
}
"""Usual names that the libraries lack, by the country's code or the zone."""
_MAY_ALSO_BE = {"washington": "America/New_York", "la": "America/Los_Angeles"}
"""Cities that go by a state's name."""
_MEANT_BY = {name: meant for meant, names in _ALSO_CALLED.items() for name in names}


class WhichZone(Refusal):
    """What was typed does not settle the zone, which is likely to be one of `zones`."""

    def __init__(self, cause: str, zones: Sequence[str]) -> None:
        self.zones = zones[:MOST_ZONES_OFFERED]
        super().__init__(f"{cause} Do you mean {listed(self.zones, 'or')}?")


def read_time(typed: str) -> time:
    """Read a time of day. “Midnight” is the end of the day, and 00:00 is its start."""
    text = "".join(typed.lower().split())
    if _END_OF_DAY.fullmatch(text):
        return END_OF_DAY
    if _NOON.fullmatch(text):
        return time(12)
    if match := _TIME.fullmatch(text):
        hour = int(match[1])
        minute = int(match[2] or 0)
        half = match[3]
        bare = text.isdigit() and not match[2] and hour <= 12
        if hour and minute < 60 and not half and not text.startswith("0") and (bare or hour < 10):
            shown = f"{hour}:{minute:02}" if minute else hour
            raise Refusal(f"Is {quoted(typed)} morning or evening? Type {shown}am or {shown}pm.")
        if minute < 60 and half and (1 <= hour <= 12 or (half == "p" and 12 < hour < 24)):
            return time(hour % 12 + (12 if half == "p" else 0), minute)
        if minute < 60 and not half and hour < 24:
            return time(hour, minute)
    raise Refusal(f"I cannot read {quoted(typed)} as a time of day. Try 19:30, 7:30pm or 7 PM.")


def is_either_midnight(typed: str) -> bool:
    """People write 12am for both the start of a day and its end."""
    return bool(_TWELVE_AM.fullmatch(typed))


def zone_name(zone: str) -> str:
    """A zone as people write it. The database's own names for offsets have the sign reversed."""
    return zone.replace("Etc/GMT+", "UTC-").replace("Etc/GMT-", "UTC+")


def _offset_zones(typed: str) -> list[str]:
    """The zones for an offset such as UTC+2. One that is not whole hours gives the places that use it."""
    if not (offset := _OFFSET.fullmatch("".join(typed.lower().split()).removeprefix("etc/"))):
        return []
    if minutes := int(offset[3] or 0):
        ahead = timedelta(hours=int(offset[2]), minutes=minutes) * (1 if offset[1] == "+" else -1)
        everywhere = (zone for some in places.zones_by_country().values() for zone in some)
        keeping_it = (zone for zone in everywhere if ahead in places.clocks(zone))
        return places.with_different_clocks(places.most_populous_first(keeping_it))
    # The database's own names for offsets have the sign reversed.
    sign = offset[1] if typed.lower().startswith("etc/") else "-" if offset[1] == "+" else "+"
    name = f"Etc/GMT{sign}{int(offset[2])}"
    return [name] if name in places.zones() else []


def _named_zones() -> list[str]:
    return [zone for zone in places.zones() if zone not in _FIXED_OFFSETS and not re.search("[0-9]", zone)]


def _city_of(zone: str) -> str:
    return zone.rpartition("/")[2]


def _zones_of_a_region(name: str) -> list[str]:
    """The zones of an abbreviation, a country, a state, or a US time zone such as Pacific."""
    if meant := _MEANT_BY.get(name):
        return places.zones_by_country().get(meant, [meant])
    if name in ("eastern", "central", "mountain", "pacific"):
        return [places.links()[f"US/{name.title()}"]]
    if name in places.zones_by_abbreviation():
        return places.zones_by_abbreviation()[name]
    country = places.countries().get(name)
    state = places.us_states().get(name)
    return [
        *(places.zones_by_country()[country] if country else ()),
        *(places.zones_of_state(state) if state else ()),
        *([_MAY_ALSO_BE[name]] if name in _MAY_ALSO_BE else ()),
    ]


def _towns_called(typed: str) -> list[Town]:
    """The towns with this name. It may have a country, state or continent: Portland, Maine or Europe/Leeds."""
    towns = places.gazetteer().towns
    continent, _, town = typed.rpartition("/")
    words = town.replace(",", " ").split()[:8]
    for cut in range(len(words), 0, -1):
        namesakes = towns.get(fold(" ".join(words[:cut])), [])
        namesakes = [t for t in namesakes if t.zone.lower().startswith(continent.lower())]
        if where := fold(" ".join(words[cut:])):
            countries = (_MEANT_BY.get(where), places.countries().get(where))
            state = ("US", places.us_states().get(where))
            namesakes = [t for t in namesakes if t.country in countries or (t.country, t.region) == state]
        if namesakes:
            return namesakes
    return []


def _zones_of_towns(towns: list[Town]) -> list[str]:
    """The zones of towns that share a name, largest town first. Those far smaller than a large one are ignored."""
    towns = sorted(towns, key=lambda town: -town.population)
    if towns and towns[0].population >= places.LARGE_TOWN:
        least = min(towns[0].population / FAR_LARGER, NEVER_PASSED_OVER)
        towns = [town for town in towns if town.population > least]
    return places.with_different_clocks(town.zone for town in towns)


def zones_meant(typed: str) -> list[str]:
    """The zones that `typed` may name, likeliest first. Of those that keep the same time, only one is given."""
    if by_offset := _offset_zones(typed):
        return by_offset
    place = _AROUND_A_NAME.sub("", typed)
    name = fold(place)
    if exact := [zone for zone in _named_zones() if fold(zone) == name]:
        return exact[:1]
    cities = [zone for zone in _named_zones() if fold(_city_of(zone)) == name]
    if len(cities) == 1 and not cities[0].startswith(("US/", "Etc/GMT")):
        return cities
    if region := _zones_of_a_region(name) or cities:
        return places.with_different_clocks(places.most_populous_first(region))
    return _zones_of_towns(_towns_called(typed) or _towns_called(place))


def _zones_nearly_meant(typed: str) -> list[str]:
    """Zones to suggest for a misspelling, a large town's other name, or a name with initials such as AEST."""
    if re.search("[0-9]", typed):
        return []
    if towns := places.gazetteer().other_names.get(fold(typed)):
        return _zones_of_towns(towns)
    initials = "".join(word[0] for word in typed.lower().split())
    if typed.lower().endswith(" time") and initials in places.zones_by_abbreviation():
        return zones_meant(initials)
    towns_by_name = places.gazetteer().towns
    large = (
        name for name, some in towns_by_name.items() if any(t.population >= places.LARGE_TOWN for t in some)
    )
    known = [
        *_named_zones(),
        *map(_city_of, _named_zones()),
        *places.countries(),
        *places.us_states(),
        *large,
    ]
    near = near_miss(typed, (name for name in known if len(name) > 4))
    return zones_meant(near) if near else []


def read_zone(typed: str) -> str:
    found = zones_meant(typed)
    if len(found) == 1:
        return found[0]
    if found:
        raise WhichZone(f"{quoted(typed)} has more than one time zone.", found)
    unknown = f"I do not know the time zone {quoted(typed)}."
    if near := _zones_nearly_meant(typed):
        raise WhichZone(unknown, near)
    raise Refusal(f"{unknown} Name your country or the nearest city, such as Germany or Chicago.")


def zones_suggested(typed: str) -> list[str]:
    """Autocomplete for a zone: those that `typed` already names, then those whose name or country begins with it."""
    start = fold(typed) if typed else ""
    begun = (
        zone
        for zone in map(zone_name, places.zones())
        if any(fold(part).startswith(start) for part in (zone, *zone.split("/"), *zone.split("_")))
    )
    meant = zones_meant(typed) if len(typed) > 1 else []
    countries = (name for name in places.countries() if len(start) > 2 and name.startswith(start))
    of_countries = (zone for name in countries for zone in zones_meant(name))
    return list(dict.fromkeys([*map(zone_name, meant), *begun, *of_countries]))
