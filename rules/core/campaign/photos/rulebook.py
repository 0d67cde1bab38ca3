"""Where photos meet the rest of a campaign, in every system."""

from rules.core.campaign.battles import card
from rules.core.campaign.battles.results import card_of
from rules.core.campaign.photos.keeping import tell_of_lost_photos
from rules.core.campaign.photos.showing import show_photos
from rules.core.engine.points import Rulebook
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.rewind import REWOUND
from rules.core.ledger.records import Battle


def show_on_the_card(turn: Turn, battle: Battle) -> None:
    show_photos(turn, card_of(battle))


def add_photos(core: Rulebook) -> None:
    core.add(card.CARD_BUTTONS, show_on_the_card)
    core.add(REWOUND, tell_of_lost_photos)
