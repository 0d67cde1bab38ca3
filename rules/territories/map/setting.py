"""`/house-rule map`: links, hidden Territories, homes, and the club's own picture."""

import re
from collections.abc import Iterable

from rules.core.base.names import choose, find_several, fold, unknown
from rules.core.base.refusals import Refusal, naming
from rules.core.base.report import Question
from rules.core.base.text import command, first_few, listed, quiet, quoted, strong
from rules.core.campaign.gangs import Name, find_gang
from rules.core.campaign.house.adopting import or_none
from rules.core.campaign.house.rule import house_rule, house_rules
from rules.core.campaign.photos.keeping import keep_photo, photos_on
from rules.core.campaign.photos.showing import offer_removal
from rules.core.engine.actions import action
from rules.core.engine.forms import fill
from rules.core.engine.turn import Turn
from rules.territories.map import showing
from rules.territories.map.club import names_on_the_map, set_touching, stakes_must_touch
from rules.territories.map.drawing import THE_MAP, ground_of, picture_of
from rules.territories.map.figures import Home
from rules.territories.own import (
    TerritoryRule,
    check_links,
    hide,
    links_of,
    mappable,
    put_on_map,
    require_a_free_hand,
)
from rules.territories.places.atlas import atlas_of, read_spot
from rules.territories.territories import WITH_TERRITORIES, require_territories

LONGEST_BOX = 4000
BOXES = 5
MOST_NAMED = 12


def _several(turn: Turn, typed: str) -> list[str]:
    known = {fold(name): [name] for name in mappable(turn)}
    found = find_several(typed, ",;", lambda name: known.get(fold(name)))
    if strays := [name for name in found if isinstance(name, str)]:
        raise unknown(strays[0], mappable(turn), turn.words.territory)
    return [name for (name,) in (each for each in found if isinstance(each, list))]


def _link(turn: Turn, name: str, others: Iterable[str]) -> None:
    linked = links_of(turn.state).get(name, ())
    rule = house_rule(turn.state, TerritoryRule, name)
    if new := [other for other in dict.fromkeys(others) if other not in linked]:
        put_on_map(turn, name, linked=(*(rule.linked if rule else ()), *new))


def _unlink(turn: Turn, name: str, others: list[str]) -> None:
    if strays := [other for other in others if other not in links_of(turn.state).get(name, ())]:
        raise Refusal(f"{name} is not linked to {listed(strays, 'or')}.")
    for rule in house_rules(turn.state, TerritoryRule):
        cut = others if rule.name == name else [name] if rule.name in others else []
        if set(cut) & set(rule.linked):
            put_on_map(turn, rule.name, linked=tuple(other for other in rule.linked if other not in cut))


def _set_home(turn: Turn, name: str, typed: Name) -> None:
    if isinstance(typed, str) and not or_none(typed):
        for home in turn.state.where(Home, "place", name):
            turn.remove(home)
        turn.reply.say("It is no longer set as anyone's home.")
        return
    gang = find_gang(turn, typed)
    if name not in names_on_the_map(turn):
        raise Refusal(f"{name} is not on the map. Link it to something first.")
    if old := turn.state.get(Home, gang.id):
        turn.set(old, place=name)
    else:
        turn.add(Home(id=gang.id, place=name))
    turn.reply.say(f"It is the home of {strong(gang.name)}, while they hold it.")
    if gang.id not in atlas_of(turn)[names_on_the_map(turn).index(name)].holders:
        turn.reply.show(f"They do not hold it yet. Give it to them with {command('territory change')}.")


def _change_place(
    turn: Turn, name: str, links: str | None, unlink: str | None, hidden: bool | None, at: str | None
) -> None:
    if unlink:
        everything = fold(unlink) == "all"
        _unlink(turn, name, links_of(turn.state).get(name, []) if everything else _several(turn, unlink))
    if links:
        _link(turn, name, _several(turn, links))
    if at:
        put_on_map(turn, name, at=read_spot(at) if or_none(at) else None)
    if hidden is not None:
        hide(turn, name, hidden)
    check_links(turn)
    if links or unlink:
        turn.reply.say(f"Linked to {listed(links_of(turn.state).get(name, ())) or 'nothing'}.")


def _show_the_result(turn: Turn) -> None:
    if atlas := atlas_of(turn):
        if stakes_must_touch(turn):
            showing.show_what_is_off_it(turn)
        turn.reply.offer("Map", showing.show_map())
    if photos_on(turn, THE_MAP):
        if lacking := [site.name for site in atlas.values() if not site.at]:
            names = ", ".join(first_few(lacking, MOST_NAMED))
            turn.reply.show(f"Not yet on your picture: {names}. Give each its square, as at.")
        turn.reply.offer("See the squares", adopt_map())


def _show_how(turn: Turn) -> None:
    words = turn.words
    turn.reply.title = f"The map of {turn.campaign.name}"
    turn.reply.private = True
    turn.reply.show(
        f"Write all the links at once with {strong('Edit links')}, or give this command a {words.territory}.",
        f"Stakes {'must' if stakes_must_touch(turn) else 'need not'} touch what the attacker holds.",
    )
    if not atlas_of(turn):
        turn.reply.show(quiet(f"Add {words.territories} of your own with {command('house-rule territory')}."))
    turn.reply.offer("Edit links", edit_links(), "main")
    _show_the_result(turn)
    turn.reply.offers = [offer for offer in turn.reply.offers if offer.call != adopt_map()]
    showing.show_secrets(turn)
    if (ground := ground_of(turn)) or atlas_of(turn):
        drawn = picture_of(turn, atlas_of(turn), "")
        turn.reply.picture = drawn.model_copy(update={"ground": ground, "with_squares": True})
    if ground:
        offer_removal(turn, THE_MAP)


@action("adopt_map", "open", of=WITH_TERRITORIES, arbitrators_only=True)
def adopt_map(
    turn: Turn,
    territory: str | None = None,
    links: str | None = None,
    unlink: str | None = None,
    hidden: bool | None = None,
    at: str | None = None,
    home: Name | None = None,
    stake_must_touch: bool | None = None,
    picture: str | None = None,
) -> None:
    require_territories(turn)
    require_a_free_hand(turn)
    of_a_place = any(given is not None for given in (links, unlink, hidden, at, home))
    if of_a_place != bool(territory):
        what = (
            "links, unlink, hidden, at or home" if territory else f"which {turn.words.territory} that is for"
        )
        raise Refusal(f"Give {what}.")
    if not of_a_place and stake_must_touch is None and not picture:
        _show_how(turn)
        return
    name = territory and choose(territory, mappable(turn), turn.words.territory)
    if name:
        _change_place(turn, name, links, unlink, hidden, at)
        if home is not None:
            _set_home(turn, name, home)
    if stake_must_touch is not None:
        set_touching(turn, stake_must_touch)
    if picture:
        keep_photo(turn, picture, THE_MAP)
        turn.reply.say("The map is drawn on the club's own picture.")
    if not turn.state.touched:
        raise Refusal("That is how the map is already.")
    turn.reply.title = f"The map changes at {name}" if name else "The map changes"
    _show_the_result(turn)


def _as_lines(turn: Turn) -> list[str]:
    """The links as the form shows them, with each written once."""
    lines = []
    done = set[str]()
    for name, others in links_of(turn.state).items():
        done.add(name)
        if later := [other for other in others if other not in done]:
            lines.append(f"{name}: {', '.join(later)}")
    return lines


def _boxes(turn: Turn) -> list[Question]:
    texts = [""]
    for line in _as_lines(turn):
        if len(texts[-1]) + len(line) >= LONGEST_BOX:
            texts.append("")
        texts[-1] += line + "\n"
    if len(texts) > BOXES:
        raise Refusal(
            f"This map is too large for a form. Use the links option of {command('house-rule map')}."
        )
    hint = "A line for each, as Old Ruins: Tunnels, Sludge Sea. Links go both ways"
    return [
        Question(key=f"links{n or ''}", label="More links" if n else "Links", hint=hint, text=text, long=True)
        for n, text in enumerate(texts)
    ]


def _read_line(turn: Turn, line: str) -> tuple[str, list[str]]:
    """A name may itself hold a colon or a dash, so the line parts where what is before is a known name."""
    known = {fold(name): name for name in mappable(turn)}
    if not (partings := list(re.finditer(r":|->|[=>→]|\s[-–—]\s", line))[:10]):
        raise Refusal(f"{quoted(line)} needs a colon after the first name, as in Old Ruins: Tunnels.")
    parting = next((p for p in reversed(partings) if fold(line[: p.start()]) in known), partings[0])
    name = choose(line[: parting.start()].strip(), known.values(), turn.words.territory)
    return name, _several(turn, line[parting.end() :])


@action("edit_links", "open", of=WITH_TERRITORIES, arbitrators_only=True)
def edit_links(turn: Turn) -> None:
    require_a_free_hand(turn)
    boxes = _boxes(turn)
    answers = fill(turn, "The map's links", edit_links(), *boxes)
    wanted = list[tuple[str, str]]()
    for number, line in enumerate((line for box in boxes for line in answers.lines(box.key)), 1):
        with naming(f"Line {number}"):
            name, others = _read_line(turn, line)
        wanted += ((name, other) for other in others)
    kept = {frozenset(pair) for pair in wanted}
    for name in links_of(turn.state):
        linked = links_of(turn.state).get(name, [])
        _unlink(turn, name, [other for other in linked if frozenset((name, other)) not in kept])
    for name in dict.fromkeys(name for name, _ in wanted):
        _link(turn, name, (other for one, other in wanted if one == name))
    check_links(turn)
    if not turn.state.touched:
        raise Refusal("That is how the map is already.")
    turn.reply.title = "The map's links change"
    turn.reply.say(f"On the map: {turn.words.so_many_territories(len(atlas_of(turn)))}.")
    _show_the_result(turn)
