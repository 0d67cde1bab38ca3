"""`/territory map`, and the map on the board."""

from rules.core.base.refusals import Refusal
from rules.core.base.text import command, counted, first_few, listed, quiet, shortened, strong
from rules.core.campaign.gangs import gang_of
from rules.core.engine.actions import action
from rules.core.engine.secrets import SECRETS, may_know
from rules.core.engine.showing import paged
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.territories.map.drawing import pages_of, picture_of
from rules.territories.places.atlas import ATLAS, TARGETS, Atlas, Site, atlas_of, next_to, places_of
from rules.territories.stakes import LONGEST_SUMMARY, best_first
from rules.territories.territories import WITH_TERRITORIES, Territory, tallied

MOST_TARGETS = 12


def _require_map(turn: Turn) -> Atlas:
    if atlas := atlas_of(turn):
        return atlas
    if turn.book[ATLAS]:
        raise Refusal("The map is drawn when the campaign starts.")
    raise Refusal(
        f"{turn.campaign.name} has no map. An Arbitrator makes one with {command('house-rule map')}."
    )


def links_in_words(atlas: Atlas, site: Site) -> str:
    return f"Linked to {listed(atlas[other].name for other in site.linked) or 'nothing'}."


def _with_holders(turn: Turn, site: Site) -> str:
    holders = listed(turn.gang(gang).name for gang in site.holders)
    return f"{strong(site.title)}, {f'held by {holders}' if holders else 'unclaimed'}"


def _show_targets(turn: Turn, atlas: Atlas, gang: Gang) -> None:
    own = places_of(atlas, gang.id)
    reach = TARGETS(turn, gang)
    near = (atlas[number] for number in sorted(next_to(atlas, own) if reach is None else reach - own))
    sites = {next(iter(site.territories)): site for site in near if site.territories}
    targets = [
        f"{_with_holders(turn, sites[territory])}: {shortened(gives, LONGEST_SUMMARY)} "
        + quiet(links_in_words(atlas, sites[territory]))
        for territory, gives in best_first(turn, gang, sites)
    ]
    heading = f"{gang.name} {'is next to' if reach is None else 'can attack'}:"
    turn.reply.show(strong(heading), *first_few(targets or ["Nothing."], MOST_TARGETS))


def show_what_is_off_it(turn: Turn) -> None:
    on_it = {territory.id for site in atlas_of(turn).values() for territory in site.territories}
    off = (t for t in turn.state.all(Territory) if not (t.id in on_it or t.home or t.discarded))
    if names := tallied(territory.title for territory in off):
        turn.reply.show(quiet(f"Not on the map: {', '.join(first_few(names, MOST_TARGETS))}."))


def show_secrets(turn: Turn) -> None:
    if may_know(turn) and (secrets := turn.rules[SECRETS]):
        keys = "; ".join(f"{secret.alias} is {secret.name}" for secret in secrets)
        turn.reply.show("", f"{strong('Hidden from the players:')} {keys}.")


@action("show_map", "any", of=WITH_TERRITORIES, shown="lookup")
def show_map(turn: Turn, page: int | None = None) -> None:
    """Draw one page of the map: by default, the page on which the asker's gang is."""
    atlas = _require_map(turn)
    pages = pages_of(atlas)
    gang = gang_of(turn, turn.asker.player)
    own = places_of(atlas, gang.id) if gang else set()
    page = page or next((number for number, sites in enumerate(pages, 1) if own & sites.keys()), 1)
    if not 1 <= page <= len(pages):
        raise Refusal(f"The map has {counted(len(pages), 'page')}.")
    shown = pages[page - 1]
    for site in shown.values():
        if beyond := [atlas[number].name for number in site.linked if number not in shown]:
            turn.reply.show(quiet(f"{site.name} is also linked to {listed(beyond)}."))
    which = f", page {page} of {len(pages)}" if len(pages) > 1 else ""
    turn.reply.title = f"The map of {turn.campaign.name}{which}"
    turn.reply.picture = picture_of(turn, shown, "")
    if gang and own:
        _show_targets(turn, atlas, gang)
    show_what_is_off_it(turn)
    show_secrets(turn)
    turn.reply.offer("Links in words", list_links())


@action("list_links", "any", of=WITH_TERRITORIES)
def list_links(turn: Turn, page: int | None = None) -> None:
    atlas = _require_map(turn)
    turn.reply.title = f"The links of {turn.campaign.name}"
    turn.reply.private = True
    for site in paged(turn, list(atlas.values()), page, 20):
        turn.reply.show(f"{_with_holders(turn, site)}. {links_in_words(atlas, site)}")


def put_on_the_board(turn: Turn) -> None:
    """A map of several pages is left to its button."""
    if turn.rules[ATLAS] and (pages := pages_of(atlas_of(turn))):
        turn.reply.offer("Map", show_map())
        if len(pages) == 1:
            turn.reply.picture = picture_of(turn, pages[0], "")
