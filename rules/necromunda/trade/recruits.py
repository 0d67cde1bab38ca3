"""A free fighter whom a Territory offers, and a gang may turn down."""

from rules.core.base.text import strong
from rules.core.engine.decisions import Decision, topic
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.necromunda.books import builder_of, tell_builder
from rules.necromunda.fighters.records import Fighter, has_roster, roster
from rules.necromunda.fighters.roster import MOST_FIGHTERS, enlist, name_recruit, numbered_name
from rules.necromunda.fighters.totals import count_heads
from rules.necromunda.trade.allowances import give_allowance


def free_recruit(turn: Turn, gang: Gang, rank: str, source: str, kit_allowance: int = 0) -> Fighter | None:
    """A fighter who joins unpaid, with a stand-in name. A gang whose roster is not kept here is only told."""
    with_kit = f", with {kit_allowance} credits of gang-list kit" if kit_allowance else ""
    tell_builder(turn, gang, f"a free {rank}{with_kit} ({source})")
    if builder_of(turn, gang.id) or not has_roster(turn, gang.id):
        count_heads(turn, gang, joined=1)
        turn.reply.tell(gang, f"a free {rank} joins{with_kit}. Add them to your own roster.")
        return None
    name = numbered_name(turn, gang, f"New {rank}")
    recruit = enlist(turn, gang, name, rank, 0)
    turn.reply.tell(gang, f"a free {rank} joins as {strong(name)}{with_kit}.")
    if kit_allowance:
        give_allowance(turn, gang.id, source, "kit", kit_allowance, recruit)
    turn.reply.offer(f"Name {name}", name_recruit(recruit.id), "main")
    return recruit


def offer_recruit(turn: Turn, gang: Gang, source: str, rank: str, kit: int = 0) -> None:
    """Ask a gang whether it takes a free fighter. A gang with no roster here or in a builder is not asked."""
    if has_roster(turn, gang.id) or builder_of(turn, gang.id):
        with_kit = f" with {kit} credits of kit" if kit else ""
        question = f"{gang.name}: your {source} offers a free {rank}{with_kit}."
        recruitment.put(turn, gang.id, question, default="no", source=source, type=rank, kit=kit)


def _recruit_options(turn: Turn, decision: Decision) -> dict[str, str]:
    who = f"{decision.data['type']} ({decision.data['source']})"
    ever_had = turn.state.count(Fighter, "gang", decision.gang)
    room = ever_had < MOST_FIGHTERS or len(roster(turn, decision.gang)) < MOST_FIGHTERS
    return {**({"yes": f"Take the {who}"} if room else {}), "no": f"No {who}"}


@topic("recruit", _recruit_options)
def recruitment(turn: Turn, decision: Decision, choice: str) -> None:
    if choice == "yes":
        data = decision.data
        free_recruit(turn, turn.gang(decision.gang), data["type"], data["source"], data["kit"])
