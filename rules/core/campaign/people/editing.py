"""Changing what a gang is called, what it is, how it looks, who plays it and where its books are."""

from rules.core.base.names import choose, new_name
from rules.core.base.refusals import Refusal
from rules.core.base.text import capital, strong, who
from rules.core.campaign.gangs import HOUSE_CHANGED, MOVE_BOOKS, Name, acting_gang, require_free
from rules.core.campaign.namesakes import check_distinct
from rules.core.campaign.people.claims import drop_claims
from rules.core.campaign.people.joining import check_spelling, off_discord, read_house, rival_names
from rules.core.campaign.photos.keeping import keep_photo
from rules.core.campaign.photos.showing import show_photos
from rules.core.campaign.sides.allegiances import change_allegiance
from rules.core.engine.actions import action
from rules.core.engine.turn import Turn
from rules.core.ledger.journal import record_tag
from rules.core.ledger.records import Gang

PLACES_FOR_BOOKS = ("here", "builder")


@action("edit_gang", "open")
def edit_gang(
    turn: Turn,
    name: str | None = None,
    house: str | None = None,
    books: str | None = None,
    gang: Name | None = None,
    as_typed: bool = False,
    side: str | None = None,
    played_by: str | None = None,
    distinct: bool = False,
    photo: str | None = None,
) -> None:
    old = acting_gang(turn, gang)
    if name is not None and name != old.name:
        others = [other for other in turn.state.all(Gang) if other.id != old.id]
        turn.set(old, name=new_name(name, others, turn.words.gang))
        if not distinct:
            check_distinct(turn, name, rival_names(turn, old), turn.words.gang)
        turn.reply.say(f"It was called {old.name}.")
    if house is not None and (new_house := read_house(turn, house)) != old.house:
        if not as_typed:
            check_spelling(turn, house)
        was = f"{old.house} → " if old.house else ""
        turn.reply.say(f"{capital(turn.words.house)}: {was}{strong(new_house)}")
        turn.set(old, house=new_house)
    if side is not None:
        turn.reply.say(f"Side: {strong(change_allegiance(turn, turn.latest(old), side).allegiance)}")
    if turn.latest(old).house != old.house:
        HOUSE_CHANGED(turn, turn.latest(old))
    if played_by is not None and (player := off_discord(turn, played_by)) != old.player:
        require_free(turn, player)
        drop_claims(turn, turn.set(old, player=player))
        turn.reply.say(f"Played by {who(player)}.")
    if books is not None:
        if turn.rules[MOVE_BOOKS] is None:
            raise Refusal(f"{turn.campaign.name} keeps no books for its {turn.words.gangs}.")
        MOVE_BOOKS(
            turn, turn.latest(old), choose(books, PLACES_FOR_BOOKS, "place for the books") == "builder"
        )
    if photo:
        kept = keep_photo(turn, photo, record_tag((Gang.kind, old.id)), old.id)
        turn.reply.say("It has a new photo.")
        show_photos(turn, kept.on)
    if not any(step.effects for step in turn.entry.steps):
        raise Refusal(f"That changes nothing about {old.name}. Give something new, such as a name.")
    turn.reply.title = f"{turn.latest(old).name} is updated"
