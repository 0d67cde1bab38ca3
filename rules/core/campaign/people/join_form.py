"""Joining by a button and a short form, for those who know no commands yet."""

from rules.core.base.report import Question
from rules.core.base.text import capital
from rules.core.campaign.gangs import KNOWN_HOUSES, LARGEST_AMOUNT, require_free
from rules.core.campaign.income import RESOURCES
from rules.core.campaign.people.claims import offer_claiming
from rules.core.campaign.people.joining import join_campaign
from rules.core.campaign.rulings import without_books
from rules.core.engine.actions import action, go_on_as
from rules.core.engine.forms import fill
from rules.core.engine.turn import Turn

LEFT_OVER = Question(key="credits", label="Credits left from founding (optional)")


def offer_joining(turn: Turn) -> None:
    turn.reply.offer("Join", join_by_form(), "main")
    offer_claiming(turn)


@action("join_by_form", "open")
def join_by_form(turn: Turn) -> None:
    words = turn.words
    houses = {house: house for house in turn.rules[KNOWN_HOUSES]}
    if turn.asker.player is not None:
        require_free(turn, turn.asker.player)
    has_credits = any(resource.key == "credits" for resource in turn.rules[RESOURCES])
    answers = fill(
        turn,
        f"Join {turn.campaign.name}",
        join_by_form(),
        Question(key="name", label=f"Your {words.gang}'s name", required=True),
        Question(key="house", label=f"{capital(words.house)} (optional)", options=houses, most=1),
        LEFT_OVER if has_credits and not without_books(turn.campaign) else None,
    )
    house = next(iter(answers.picks("house")), None)
    credits = answers.number("credits", LARGEST_AMOUNT)
    go_on_as(turn, join_campaign(answers.text("name"), house, credits=credits or 0))
