"""The map as a picture: as it stands, and as it stood."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import ceil
from pathlib import Path

from rules.core.base.pictures import Holder, Map, Place
from rules.core.base.text import listed
from rules.core.campaign.photos.keeping import photos_on
from rules.core.campaign.table.scores import whole_table
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import recall_tagged
from rules.core.ledger.effects import Add, Set
from rules.core.ledger.journal import record_tag
from rules.core.ledger.records import Battle, Gang
from rules.territories.map.figures import fixed_homes
from rules.territories.places.atlas import Atlas, Site, atlas_of
from rules.territories.territories import Territory

THE_MAP = "map"
"""What the club's own picture is kept as a photo of."""
ROWS_A_PAGE = 10
MOST_ON_A_PHOTO = 4
MOST_IN_A_CHRONICLE = 12
"""Earlier pictures of the map. A longer campaign has them at even steps."""


def pages_of(atlas: Atlas) -> list[Atlas]:
    """A club's map is one page. One that is dealt on a grid grows with the gangs, and may need more."""
    pages = defaultdict[int, dict[int, Site]](dict)
    for number, site in atlas.items():
        pages[site.cell[1] // ROWS_A_PAGE if site.cell else 0][number] = site
    return list(pages.values())


def ground_of(turn: Turn) -> Path | None:
    """The club's own picture, if it has uploaded one."""
    paths = (turn.library.photo_path(turn.campaign.id, photo.key) for photo in photos_on(turn, THE_MAP))
    return next(paths, None)


def picture_of(turn: Turn, page: Atlas, title: str, colours: Mapping[int, int] = {}) -> Map:
    """`colours` numbers each gang's colour, and a gang that is not in it uses its id."""
    order = {number: at for at, number in enumerate(page)}
    gangs = sorted({gang for site in page.values() for gang in site.holders})
    homes = {gang: fixed_homes(turn, gang) for gang in gangs}
    places = [
        Place(
            name=site.name,
            has=site.has,
            holders=[gangs.index(gang) for gang in site.holders],
            home=any(number in homes[gang] for gang in site.holders),
            cell=site.cell and (site.cell[0], site.cell[1] % ROWS_A_PAGE),
            at=site.at,
        )
        for number, site in page.items()
    ]
    held = (
        f"{s.title}: {listed(turn.gang(g).name for g in s.holders) or 'Unclaimed'}" for s in page.values()
    )
    return Map(
        title=title,
        alt=f"A map of linked places. {'; '.join(held)}",
        places=places,
        links=[(order[n], order[o]) for n, site in page.items() for o in site.linked if o in order and o > n],
        holders=[Holder(name=turn.gang(gang).name, colour=colours.get(gang, gang)) for gang in gangs],
        ground=ground_of(turn) if any(site.at for site in page.values()) else None,
    )


def _colours(turn: Turn) -> dict[int, int]:
    """As the chronicle colours its gangs."""
    return {gang.id: number for number, (_, gang, _) in enumerate(whole_table(turn), 1)}


def whole_map(turn: Turn) -> list[Map]:
    title = "The map at the end" if turn.campaign.ended else "The map as it stands"
    return [picture_of(turn, page, title, _colours(turn)) for page in pages_of(atlas_of(turn))]


def _holders_by_week(turn: Turn, atlas: Atlas) -> Iterator[tuple[int, dict[int, int | None]]]:
    """Who held each Territory at the start (week 0), and after each week in which any changed hands."""
    numbers = {territory.id for site in atlas.values() for territory in site.territories}
    past = recall_tagged(turn, (record_tag((Territory.kind, number)) for number in numbers))
    moves = defaultdict[int, dict[int, int | None]](dict)
    for at in past.standing():
        step = past.steps[at]
        battle = turn.state.get(Battle, step.battle)
        week = max(1, battle.week) if battle else past.entries[at[0]].week
        for effect in (e for e in step.effects if e.kind == Territory.kind and e.id in numbers):
            if isinstance(effect, Add):
                moves[week][effect.id] = effect.data.get("gang")
            elif isinstance(effect, Set) and effect.field == "gang":
                moves[week][effect.id] = effect.new
    holders = dict[int, int | None]()
    for week in sorted(moves):
        if any(holders.get(number) != gang for number, gang in moves[week].items()):
            holders = holders | moves[week]
            yield week, {number: gang for number, gang in holders.items() if turn.state.get(Gang, gang)}


def earlier_maps(turn: Turn) -> Iterator[tuple[int, Map]]:
    """For the chronicle: each earlier picture, with the week whose chapter it ends, or 0 for the start."""
    atlas = atlas_of(turn)
    if not (pages := len(pages_of(atlas))):
        return
    most = MOST_ON_A_PHOTO if ground_of(turn) else MOST_IN_A_CHRONICLE
    now = {t.id: t.gang for site in atlas.values() for t in site.territories if t.gang}
    stages = [(week, held) for week, held in _holders_by_week(turn, atlas) if week or held != now]
    for week, held in stages[:: ceil(len(stages) * pages / most) or 1]:
        if week and week >= turn.campaign.week:
            return
        then = {
            n: replace(s, territories=[t.model_copy(update={"gang": held.get(t.id)}) for t in s.territories])
            for n, s in atlas.items()
        }
        title = f"The map after week {week}" if week else "The map at the start"
        yield from ((week, picture_of(turn, page, title, _colours(turn))) for page in pages_of(then))
