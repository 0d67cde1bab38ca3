"""Figures in a sentence. Some are counted, as in “3 fighters”, and others measured, as in “a Wealth of 900”."""

from rules.core.base import names
from rules.core.campaign.club_rules import figures
from rules.core.campaign.club_rules.figures import GAP, GOING_IN, PLACE, PLAYED, THIS_WEEK, WEEK
from rules.core.engine.turn import Turn

DONE_IN_BATTLES = {PLAYED: "fought", "won": "won", "drawn": "drawn", "lost": "lost"}


def noun(turn: Turn, key: str) -> str:
    """What a figure counts or measures."""
    return turn.words.battles if key in DONE_IN_BATTLES else figures.name_of(turn, key)


def is_plural(turn: Turn, key: str) -> bool:
    name = noun(turn, key)
    return name in (turn.words.battles, turn.words.territories) or (
        names.is_plural(name) and not key.endswith("difference")
    )


def is_counted(turn: Turn, key: str) -> bool:
    return is_plural(turn, key) or figures.resource_of(turn, key) is not None


def one(turn: Turn, key: str) -> str:
    """The word for one of what a figure counts."""
    words = turn.words
    name = noun(turn, key)
    if (resource := figures.resource_of(turn, key)) and resource.singular:
        return resource.singular
    known = {words.battles: words.battle, words.territories: words.territory}
    return known.get(name) or names.singular(name)


def so_many(turn: Turn, key: str, number: int) -> str:
    """As in “3 fighters”. A figure that is measured has only the number."""
    if key == PLACE:
        return f"{number:,} {'place' if number == 1 else 'places'}"
    if not is_counted(turn, key):
        return f"{number:,}"
    return f"{number:,} {one(turn, key) if number == 1 else noun(turn, key)}"


def with_article(name: str) -> str:
    return f"{'an' if name[:1] in 'AEIOUaeiou' else 'a'} {name}"


def ordinal(number: int) -> str:
    ending = "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{ending}"


def its(turn: Turn, figure: str) -> str:
    """A gang's figure as a noun, such as “the rise in its Wealth this week”."""
    key, ending = figures.split(figure)
    name = noun(turn, key)
    if key == WEEK:
        return "the week's number"
    if ending == GAP:
        return f"the gap to its opponent's {figures.name_of(turn, key)}"
    if key in DONE_IN_BATTLES:
        return f"the number of {name} it has {DONE_IN_BATTLES[key]}{ending}"
    return f"the rise in its {name} this week" if ending == THIS_WEEK else f"its {name}{ending}"


def for_each(turn: Turn, figure: str, every: int) -> str:
    """As in “for each of its fighters”."""
    key, ending = figures.split(figure)
    each = "each" if every == 1 else f"every {every:,}"
    if key == WEEK:
        return f"for {each} {'week' if every == 1 else 'weeks'} so far"
    if key == PLACE and ending != THIS_WEEK:
        where = "it is above its opponent" if ending == GAP else f"down the standings it is{ending}"
        return f"for {each} {'place' if every == 1 else 'places'} {where}"
    if not is_counted(turn, key):
        unit = f"for {each} {'point' if every == 1 else 'points'}"
        if ending == GAP:
            return f"{unit} that its {noun(turn, key)} is below its opponent's"
        return f"{unit} of {its(turn, figure)}"
    unit = f"for {each} {one(turn, key) if every == 1 else noun(turn, key)}"
    if ending == GAP:
        return f"{unit} it is behind its opponent"
    if key in DONE_IN_BATTLES:
        return f"{unit} it has {DONE_IN_BATTLES[key]}{ending}"
    if figures.battle_figure(turn, key) and not ending:
        return unit
    if is_plural(turn, key) and not ending:
        return f"for {each} of its {noun(turn, key)}"
    return f"{unit} it " + {THIS_WEEK: "has gained this week", GOING_IN: "had going in", "": "has"}[ending]


def extreme(turn: Turn, figure: str, *, highest: bool) -> str:
    """What follows “the gang”, as in “with the fewest Territories”."""
    key, ending = figures.split(figure)
    name = noun(turn, key)
    most = "most" if highest else "fewest" if is_plural(turn, key) else "least"
    if key == PLACE and ending in ("", GOING_IN):
        return f"{'highest' if highest else 'lowest'} in the standings"
    if ending == GAP:
        return f"with the {'widest' if highest else 'narrowest'} gap to its opponent's {name}"
    if key in DONE_IN_BATTLES:
        return f"with the {most} {figures.name_of(turn, figure)}"
    if ending == THIS_WEEK:
        return f"with the {'biggest' if highest else 'smallest'} rise in {name} this week"
    return f"with the {most if is_counted(turn, key) else 'highest' if highest else 'lowest'} {name}"
