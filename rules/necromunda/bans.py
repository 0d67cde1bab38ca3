"""Dealings that a campaign, or a phase of one, does not allow."""

from typing import Literal

from rules.core.engine.asking import forbid
from rules.core.engine.points import Sources
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang

Dealing = Literal[
    "gang list",
    "trading post",
    "legal item",
    "illegal item",
    "sale",
    "hire",
    "recruit",
    "fighter",
    "hanger-on",
    "record",
    "guilders",
    "challenge",
    "favour",
    "repair",
    "move kit",
]
"""To "hire" is to pay for any fighter, and to "recruit" for one who is not a Hired Gun.

A recruit is a "hanger-on", as a Brute is too, or else a "fighter". What the "trading post" sells is a "legal item"
or an "illegal item". A ban on the wider dealing is not repeated for the narrower.
"""
BANS = Sources[[Turn, Gang, Dealing], str](
    "the wording of each rule that forbids a gang to buy, sell, hire or otherwise deal"
)


def check_ban(turn: Turn, gang: Gang, dealing: Dealing, more: str = "") -> None:
    if bans := BANS(turn, gang, dealing):
        forbid(turn, bans[0] + more)
