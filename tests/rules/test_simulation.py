"""Every system and combination of variants that is offered, played at random to its end and then undone.

Pairs of variants are left to the soak, which also plays more moves in each variant.
"""

from collections import Counter

import pytest

from rules.core.campaign import lifecycle as campaigns
from rules.core.campaign.battles import corrections, reporting
from rules.core.campaign.people.leaving import retire_gang
from rules.core.campaign.undo import undo_entry
from rules.core.campaign.weeks import closing as weeks
from rules.core.ledger.records import Battle, Gang
from rules.territories.territories import Territory
from tests.support.monkey import ARBITRATOR, OFFERED, PLAYERS, Monkey, rules_of, snapshot
from tests.support.moves import Moves
from tests.support.soak import count

TWO_CYCLES = 16
PLAYED = count([played for played in OFFERED if len(played) < 3], OFFERED)


def check_territories(before, after, played, entry):
    """Each is in one place. None vanishes, and the deck gives none twice until it has run out."""
    gone = {t.id for t in before.all(Territory)} - {t.id for t in after.all(Territory)}
    # Classic draws a gang's Territories as it first fights, and taking that battle back puts them back.
    reversed_steps = [step for step in entry.steps if step.origin] if entry and "classic" in played else []
    assert gone <= {e.id for step in reversed_steps for e in step.effects if e.kind == Territory.kind}
    for territory in after.all(Territory):
        assert bool(territory.gang) + bool(territory.shared) + territory.discarded <= 1
        earlier = before.get(Territory, territory.id)
        assert not (earlier and earlier.home and earlier.gang != territory.gang)
    if played[0] == "dominion" and "classic" not in played:
        drawn = Counter(t.name for t in after.all(Territory) if not (t.home or t.discarded))
        del drawn["Unknown Territory"]
        assert drawn.total() > 26 or set(drawn.values()) <= {1}


def most_earned(payments, entry, state, steps=""):
    """From the journal: the most that a gang has had in a week, by the week of the battle that paid."""
    for index, step in enumerate(entry.steps if entry and entry.action != "adjust_gang" else ()):
        # What is done with a captive is filed under the old battle, and paid in the week that it happens.
        week = (
            state.one(Battle, step.battle).week
            if step.battle and step.name != "captive"
            else state.campaign.week
        )
        gains = [e for e in step.effects if getattr(e, "entry", None) == "credits" and e.amount > 0]
        payments.pop(step.origin, None)
        if step.origin is None and step.name.startswith(steps):
            payments[entry.number, index] = [((gain.id, week), gain.amount) for gain in gains]
    earned = Counter()
    for whose, amount in (payment for step in payments.values() for payment in step):
        earned[whose] += amount
    return max(earned.values(), default=0)


def moves_a_week(played):
    if "perpetual" in played:
        return count(6, 10)
    return count(12, 20) if played[1:] else 20


@pytest.mark.parametrize("played", PLAYED, ids="+".join)
async def test_a_campaign_to_its_end_and_back(errors, played, seed=7):
    monkey, payments = Monkey(None, f"{seed} {played}", *played), {}
    await monkey.open(weeks_in=0)

    async def perform(person, call):
        before = await monkey.state()
        entry = (await monkey.perform(person, call)).entry
        check_territories(before, after := await monkey.state(), played, entry)
        assert "nomads" not in played or most_earned(payments, entry, after) <= 100
        assert "escalation" not in played or most_earned(payments, entry, after, "escalation") <= 500
        return after

    state, pick = await monkey.state(), monkey.random.choice
    for _ in range(TWO_CYCLES):
        for _ in range(moves_a_week(played)):
            moves = Moves(
                monkey.random,
                state,
                rules_of(state),
                player := pick(PLAYERS),
                pick(PLAYERS),
            )
            chance = monkey.random.random()
            if chance < 0.04:
                state = await perform(ARBITRATOR, corrections.void_battle(moves.battle, "why"))
            elif chance < 0.1:
                state = await perform(player, reporting.report_battle("everyone", moves.result, rematch=True))
            elif chance < 0.4 and monkey.buttons:
                state = await perform(ARBITRATOR, pick(monkey.buttons))
            else:
                state = await perform(player, pick(moves.playing()))
        state = await perform(ARBITRATOR, weeks.advance_week())
        if state.campaign.ended or state.campaign.ending:
            break
    if "perpetual" in played:
        assert state.campaign.week == TWO_CYCLES + 1
    for gang in list(state.all(Gang))[1:] if "ironman" in played else ():
        state = await perform(ARBITRATOR, retire_gang(gang.id))
    if state.campaign.ending or {"perpetual", "classic", "nomads", "entara"} & set(played):
        state = await perform(ARBITRATOR, campaigns.end_campaign())
    assert state.campaign.ended and state.all(Battle)

    for number in range(state.revision, 1, -1):
        undo = await monkey.perform(ARBITRATOR, undo_entry("testing", number))
        assert undo.entry or "nothing to undo" in undo.report.lines[0], undo.report.lines
    assert snapshot(await monkey.state()) == snapshot(monkey.created)
