"""What the chronicle tells of an army's characters. Briefings and story rules stay out of it."""

from collections.abc import Iterator

from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.core.views.chronicle.annals import Annals
from rules.core.views.chronicle.content import Life
from rules.entara.characters import boons_of, characters_of
from rules.entara.wounds import HEALTH, story_of


def roll(turn: Turn, army: Gang, _: Annals) -> Iterator[Life]:
    for character in sorted(characters_of(turn, army.id), key=lambda character: not character.warlord):
        last, health = [(None, "healthy"), *story_of(turn.state, character.id)][-1]
        details = [*filter(None, [character.relic]), *(b.name for b in boons_of(turn, character))]
        fate = ""
        if health in ("dead", "removed"):
            fate = "Died" if health == "dead" else HEALTH["removed"]
            fate += f" in mission {last.mission}" if last and last.mission else ""
        elif health != "healthy":
            details.append(HEALTH[health])
        rank = "Warlord" if character.warlord else ""
        yield Life(character.name, rank, details, fate, dead=health == "dead")
