"""A message outlives what it showed, so each button carries a fingerprint of what it was about.

Most buttons need none, since their arguments say all that they do. Any other action names its screen, with
`screen_of`: a function that draws what its buttons are about. If that has changed by the time of a press, nothing
is done, and the player is shown the screen as it is now.
"""

from base64 import urlsafe_b64encode
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from hashlib import blake2s
from typing import TypeVar

from pydantic_core import to_json

from rules.core.base.names import Named
from rules.core.base.refusals import Refusal
from rules.core.base.report import Call, Offer
from rules.core.base.text import strong
from rules.core.engine.reply import Reply
from rules.core.engine.turn import Turn

Screen = Callable[..., None]
"""Given the turn and a button's arguments, it shows lines and offers buttons, and changes nothing."""
S = TypeVar("S", bound=Screen)
SCREENS: dict[str, Screen] = {}
"""Each screen, by the name of the action that its buttons call."""
FINGERPRINT_LENGTH = 4


def screen_of(*actions: Named) -> Callable[[S], S]:
    def register(screen: S) -> S:
        SCREENS.update({action.name: screen for action in actions})
        return screen

    return register


def fingerprint(*shown: object) -> str:
    """A few characters that can go in a button's id, and that change if anything in what was shown does."""
    return urlsafe_b64encode(blake2s(to_json(shown), digest_size=3).digest()).decode()


def out_of_date(what: str) -> str:
    return strong(f"That {what} is out of date, so nothing was changed.")


def no_longer_asked(what: str, call: Call) -> Refusal:
    """The refusal for an answer to a form or question that the action no longer asks."""
    again = Offer(label="Start again", call=call, once=True)
    return Refusal(out_of_date(what), "If you start again, I will go on without asking.", offers=[again])


def _draw(turn: Turn, call: Call) -> Reply:
    """Draw a call's screen on a scratch reply. The reply is empty if the screen's subject no longer exists."""
    with turn.unheard(), suppress(Refusal):
        SCREENS[call.action](turn, **call.args)
        return turn.reply
    return Reply()


def _seeing(offer: Offer, seen: str | None) -> Offer:
    return offer.model_copy(update={"call": offer.call and offer.call.model_copy(update={"seen": seen})})


def _seen_on(call: Call, *screens: Reply) -> str | None:
    """The fingerprint of a call's button, if one of these screens offers it."""
    for screen in screens:
        for offer in screen.offers:
            if offer.call and offer.call.action == call.action and offer.call.args == call.args:
                return fingerprint(screen.lines, offer.label)
    return None


def add_fingerprints(turn: Turn, *rows: list[Offer], refused: bool = False) -> None:
    """Give each lasting button that has a screen its fingerprint. A refused turn's changes do not count."""
    drawn: list[Reply] = []
    for offers in rows:
        for place, offer in enumerate(offers):
            call = offer.call
            if call and call.action in SCREENS and not (offer.once or call.seen):
                if (seen := _seen_on(call, *drawn)) is None:
                    drawn.append(_draw(replace(turn, state=turn.before) if refused else turn, call))
                    seen = _seen_on(call, drawn[-1])
                offers[place] = _seeing(offer, seen)


def check_screen(turn: Turn) -> None:
    """Refuse a button whose screen has changed. One that is no longer offered is left for its action to refuse."""
    call = turn.call
    if call.action not in SCREENS:
        return
    screen = _draw(turn, call)
    turn.form.about = screen.lines
    is_a_press = call.seen is not None and call.answers is None
    if is_a_press and _seen_on(call, screen) not in (None, call.seen):
        offers = [_seeing(offer, fingerprint(screen.lines, offer.label)) for offer in screen.offers]
        raise Refusal(out_of_date("button"), "", *screen.lines, offers=offers)
