"""What several variants do alike."""

from functools import partial

from rules.core.base.refusals import Refusal
from rules.core.base.tables import load_toml
from rules.core.campaign.amounts.named import load_meanings
from rules.core.campaign.battles.lineup import STAKE_NAME, battles_of
from rules.core.campaign.battles.results import BATTLE_OPENED
from rules.core.campaign.calendar import CALENDAR, Calendar
from rules.core.campaign.defaults.forced import force_defaults
from rules.core.campaign.rulings import RULINGS, RULINGS_CHANGED, Ruling
from rules.core.campaign.table.triumphs import TRIUMPHS
from rules.core.campaign.uses import last_result
from rules.core.engine.decisions import Decision
from rules.core.engine.points import Rulebook, Ruleset
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.core.views.todo import TODO
from rules.dominion import points
from rules.dominion.boons.book import RACKETS
from rules.dominion.pool import PER_GANG, deal_out, draw, inherit
from rules.dominion.ruleset import ASK_FOR_WEALTH, CREDITOR, DOWNTIME, TAKEOVER_PHASE
from rules.necromunda.bans import BANS, Dealing
from rules.necromunda.trade.allowances import lapse_allowances_before
from rules.territories.pool import put_in_play
from rules.territories.stakes import OPEN_STAKES, STAKE_RULE, held_by
from rules.territories.territories import (
    DECK_OF_TERRITORIES,
    EVERYONE,
    HAS_POOL,
    Territory,
    territory_line,
    unclaimed,
)

ALL_TAKEOVER = Calendar((TAKEOVER_PHASE, DOWNTIME, TAKEOVER_PHASE))
load_meanings(__package__)
AMOUNTS = load_toml(__package__, "amounts")
"""Each variant's named amounts, by the variant's key."""
DECK = Ruling(
    "deck",
    "What is fought over? It is fixed once the campaign starts.",
    {
        "territories": "Gangs fight over Dominion Territories.",
        "rackets": "Gangs fight over Rackets. I pay their income, and their other boons are in your book.",
    },
)


def _check_deck(turn: Turn) -> None:
    if turn.campaign.stage != "founding" and DECK.of(turn.campaign) != DECK.of(turn.before.campaign):
        raise Refusal("The deck has been dealt from, so that cannot change now.")


def allow_either_deck(variant: Rulebook) -> None:
    def deck(territories: tuple[str, ...], rules: Ruleset) -> tuple[str, ...]:
        return tuple(RACKETS) if DECK.of(rules.campaign) == "rackets" else territories

    variant.change(DECK_OF_TERRITORIES, deck)
    variant.add(RULINGS, DECK)
    variant.add(RULINGS_CHANGED, _check_deck)


def drop_stakes(variant: Rulebook) -> None:
    variant.set(points.DEAL, None)
    variant.set(OPEN_STAKES, None)
    variant.set(STAKE_NAME, None)
    variant.set(HAS_POOL, False)
    variant.set(points.HAS_SETTLEMENTS, False)
    variant.set(points.CAN_REFRESH, False)


def _lapse_choices(turn: Turn, battle: Battle) -> None:
    """What a gang left undecided from before this game takes its default."""

    def overdue(decision: Decision) -> bool:
        if decision.battle == battle.id:
            return False
        reports = (b.report_entry or 0 for b in battles_of(turn, decision.gang) if b.id != battle.id)
        return decision.battle is not None or any(decision.entry <= report for report in reports)

    force_defaults(turn, battle, overdue)


def drop_weeks(variant: Rulebook) -> None:
    """With no week to close, a choice or an allowance lasts until its gang's next battle."""
    variant.set(CALENDAR, None)
    variant.add(BATTLE_OPENED, _lapse_choices, lapse_allowances_before)


def deal_everything(variant: Rulebook, each: str, drawn: str = PER_GANG) -> None:
    """Deal Territories straight to the gangs. There is no pool, except for what a retired gang leaves.

    `each` and `drawn` are the names of amounts, as for `deal_out`.
    """
    variant.set(points.DEAL, partial(deal_out, each=each, drawn=drawn))
    variant.set(points.REJOIN, partial(inherit, most=each))
    variant.set(OPEN_STAKES, lambda turn, *sides: held_by(turn, *sides) + unclaimed(turn))
    rule = (
        "The stake is one of the opponent's Territories other than its own Settlement, or a retired gang's."
    )
    variant.set(STAKE_RULE, rule)
    variant.set(points.LEAST_GANGS, 2)


def ban(variant: Rulebook, rule: str, *dealings: Dealing) -> None:
    """Bar some dealings. A ban on "record" starts only with the gang's first result, so it can be founded."""

    @variant.on(BANS)
    def applies(turn: Turn, gang: Gang, dealing: Dealing) -> list[str]:
        founding = dealing == "record" and not last_result(turn, gang.id)
        return [rule] if dealing in dealings and not founding else []


def drop_creditor(variant: Rulebook) -> None:
    """With no Triumph for Wealth, no gang is asked for it."""
    variant.change(TRIUMPHS, lambda triumphs, _: tuple(t for t in triumphs if t != CREDITOR))
    variant.change(TODO, lambda hooks, _: tuple(hook for hook in hooks if hook != ASK_FOR_WEALTH))


def share_if_none(turn: Turn, week: int | None = None) -> None:
    """Draw the Territory that all gangs share, unless the campaign moved in with one."""
    if not turn.state.where(Territory, "shared", EVERYONE):
        share_one(turn, week)


def share_one(turn: Turn, week: int | None = None) -> None:
    """Draw a Territory whose boons every gang has, for one week or for good."""
    territory = put_in_play(turn, *draw(turn, 1), shared=EVERYONE, week=week)
    turn.reply.heading("Every gang has the boons of")
    turn.reply.say(territory_line(turn, territory))
