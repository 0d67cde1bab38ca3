"""The Trade action: the roll that says how rare an item a gang can buy after a battle."""

from collections.abc import Iterator

from rules.core.base.names import fold
from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.text import aside, counted, listed, strong
from rules.core.campaign.amounts.named import number_of, quote
from rules.core.campaign.battles.steps import BattleStep
from rules.core.campaign.battles.taken.taking import Taking
from rules.core.campaign.calendar import is_side_week
from rules.core.campaign.gangs import find_resource
from rules.core.campaign.mending.change import STEP_CHANGED
from rules.core.campaign.uses import (
    Use,
    last_result,
    times_used,
    use,
    use_until_next_battle,
    used_since_battle,
)
from rules.core.engine.asking import forbid
from rules.core.engine.forms import MOST_OPTIONS, fill
from rules.core.engine.points import Slot, Sources
from rules.core.engine.turn import Turn
from rules.core.ledger.record import Record, ids_of
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.bans import BANS
from rules.necromunda.basics import BOOKKEEPING
from rules.necromunda.battle.crews import crew_of
from rules.necromunda.fighters.post_battle import (
    actions_taken,
    awaiting_escort,
    free_to_act,
    is_fit_to_act,
    seniors,
    spend_action,
)
from rules.necromunda.fighters.records import (
    CHAMPION,
    LEADER,
    Fighter,
    advancements,
    as_options,
    kit,
    names,
    people,
)
from rules.necromunda.outlaws import is_outlaw
from rules.necromunda.switches.rulings import actions_are_free
from rules.necromunda.trade.buying import Purchase

RARE_TRADE_BONUSES = Sources[[Turn, Gang], tuple[str, int]](
    "further bonuses to a gang's rare trade roll, each with its source"
)
LEGALITY_LOWERED = Slot[[Turn, Gang], int]("how much easier Illegal items are to find", 0)
RAREST_ON_SALE = Slot[[Turn], int | None]("the highest Rarity or Legality that is ever on sale", None)
SEEK_ANOTHER_WAY = Slot[[Turn, Gang, int], None](
    "what a gang's traders do in place of the rare trade roll, given their number", None
)
SEEK = "seek"
"""The use that records a gang's one rare trade roll after a battle."""
FURS = "Exotic Furs"
SAVVY = "Savvy Trader"
CONNECTED = "Connected"
MOST_CHAMPIONS = 4


class RareTrade(Record):
    kind = "rare trade"
    bookkeeping = True
    refers_to = ids_of(gang="gang", battle="battle")
    gang: int
    battle: int
    rare: int
    illegal: int

    def __str__(self) -> str:
        illegal = f"Illegal ({self.illegal})" if self.illegal > 0 else "nothing Illegal"
        return f"{f'up to Rare ({self.rare})' if self.rare else 'nothing Rare'}, and {illegal}"


def has_item_or_skill(turn: Turn, fighter: Fighter, thing: str) -> bool:
    """Whether an item or a skill is recorded for a fighter, here or in an imported roster."""
    recorded = [item.name for item in kit(turn, fighter)]
    recorded += [each.name for each in advancements(turn, fighter)]
    recorded += [fighter.listed.gear] if fighter.listed else []
    return any(fold(thing) in fold(name) for name in recorded)


def may_act_after(turn: Turn, battle: Battle, gang: Gang) -> bool:
    """Whether this is the gang's latest battle, and one that has a post-battle sequence."""
    return last_result(turn, gang.id) == battle.id and not is_side_week(turn, battle.week)


def awaits_casualties(turn: Turn, battle: Battle, gang: Gang) -> bool:
    return bool(seniors(turn, gang)) and not crew_of(turn, battle, gang.id).casualties_done


def require_casualties(turn: Turn, battle: Battle, gang: Gang) -> None:
    if awaits_casualties(turn, battle, gang):
        forbid(turn, "Post-battle Actions: Casualties come first, as they say who is fit to act.")


def _possible_traders(turn: Turn, battle: Battle, gang: Gang) -> list[Fighter]:
    free = free_to_act(turn, gang, battle.id)
    others = (f for f in people(turn, gang.id) if f not in free and is_fit_to_act(f))
    return free + [fighter for fighter in others if has_item_or_skill(turn, fighter, CONNECTED)]


def _ask_who_trades(turn: Turn, battle: Battle, gang: Gang) -> tuple[list[str], list[str]]:
    """Ask who trades. Returns each trader's type, and the items and skills of theirs that add to the roll."""
    possible = _possible_traders(turn, battle, gang)[-MOST_OPTIONS:]
    is_free = actions_are_free(turn)
    unnamed = {LEADER: "The Leader"} | {
        f"{CHAMPION} {n + 1}": f"{CHAMPION} {n + 1}" for n in range(MOST_CHAMPIONS)
    }
    options = as_options(possible) or ({} if is_free and seniors(turn, gang) else unnamed)
    patients = awaiting_escort(turn, gang, battle.id)
    spared = [f for f in free_to_act(turn, gang, battle.id) if not has_item_or_skill(turn, f, CONNECTED)]
    escorts = spared[: len(patients)]
    willing = [fighter for fighter in possible if fighter not in escorts]
    best = [f for f in willing if f.type in (LEADER, CHAMPION) or has_item_or_skill(turn, f, CONNECTED)]
    usual = tuple(as_options(best or willing[:1]))
    taking = "Nobody need trade" if is_free else "It takes their one action"
    hint = quote(
        turn,
        f"{taking}. The Leader adds <Rare Trade Leader bonus> to the roll, "
        "and each Champion <Rare Trade Champion bonus>.",
    )
    if escorts:
        hint = f"It takes their one action. Left free for the Doc: {names(escorts)}."
    helps = Question(
        key="helps",
        label="Does a trader have one of these?",
        hint="I add any that are on their card here.",
        options={FURS: FURS, SAVVY: SAVVY},
    )
    answers = fill(
        turn,
        f"Trade for {gang.name}",
        turn.call,
        Question(
            key="traders",
            label="Who trades",
            hint=hint,
            options=options,
            picked=usual if possible or not options else (LEADER,),
            required=not is_free,
        ),
        None if turn.rules[SEEK_ANOTHER_WAY] else helps,
        dice="The 2D6 for rare trade, or the roll that takes its place.",
    )
    picked = answers.picks("traders")
    traders = [fighter for fighter in possible if str(fighter.id) in picked]
    for trader in traders:
        if not has_item_or_skill(turn, trader, CONNECTED):
            spend_action(turn, gang, battle.id, "Trade", by=trader)
    ranks = [trader.type for trader in traders] or [key.split()[0] for key in picked]
    carried = [
        thing for trader in traders for thing in (FURS, SAVVY) if has_item_or_skill(turn, trader, thing)
    ]
    return ranks, carried + [thing for thing in answers.picks("helps") if thing not in carried]


def _trade(turn: Turn, battle: Battle, gang: Gang) -> None:
    require_casualties(turn, battle, gang)
    ranks, helps = _ask_who_trades(turn, battle, gang)
    use(turn, gang.id, SEEK, battle.id)
    turn.reply.title = f"Battle {battle.id}: {gang.name} seeks rare equipment"
    if turn.rules[SEEK_ANOTHER_WAY]:
        SEEK_ANOTHER_WAY(turn, gang, max(1, len(ranks)))
        return
    champions = ranks.count(CHAMPION)
    reputation = find_resource(turn, "reputation").held(turn.state, gang)
    bonuses = {
        "the Leader": number_of(turn, "Rare Trade Leader bonus") * ranks.count(LEADER),
        counted(champions, CHAMPION): number_of(turn, "Rare Trade Champion bonus") * champions,
        "Reputation": reputation // number_of(turn, "Rare Trade Reputation per bonus"),
        **{thing: helps.count(thing) for thing in (FURS, SAVVY)},
        **dict(RARE_TRADE_BONUSES(turn, gang)),
    }
    roll = turn.dice.roll("2D6")
    total = roll.total + sum(bonuses.values())
    penalty = 0 if is_outlaw(turn, gang) else number_of(turn, "Rare Trade Law Abiding penalty")
    illegal = total + LEGALITY_LOWERED(turn, gang) - penalty
    if cap := RAREST_ON_SALE(turn):
        total = min(cap, total)
        illegal = min(cap, illegal)
    total = 0 if BANS(turn, gang, "legal item") else total
    illegal = 0 if BANS(turn, gang, "illegal item") else illegal
    found = turn.add(RareTrade(id=0, gang=gang.id, battle=battle.id, rare=total, illegal=illegal))
    working = listed(f"+{bonus} for {why}" for why, bonus in bonuses.items() if bonus)
    turn.reply.say(f"{gang.name} can buy {strong(found)}. {aside(f'{roll}; {working}')}")
    if SAVVY in helps:
        strike_bargain(turn, gang, SAVVY)


def _trade_left(turn: Turn, battle: Battle, gang: Gang) -> bool:
    if not may_act_after(turn, battle, gang) or times_used(turn, gang.id, SEEK, battle.id):
        return False
    anyone = actions_are_free(turn) or _possible_traders(turn, battle, gang) or not seniors(turn, gang)
    return bool(anyone) and not BANS(turn, gang, "trading post")


TRADE = BattleStep("trade", "Trade", _trade, _trade_left, "after", optional=True, waits=awaits_casualties)


def strike_bargain(turn: Turn, gang: Gang, name: str) -> None:
    """Give a gang a saving on one item at the Trading Post, which lasts until its next result."""
    use_until_next_battle(turn, gang.id, f"{name} struck")


def has_bargain(turn: Turn, gang: Gang, name: str) -> bool:
    struck, taken = (used_since_battle(turn, gang.id, f"{name} {how}") for how in ("struck", "taken"))
    return struck and not taken


def take_bargain(turn: Turn, gang: Gang, name: str, purchase: Purchase) -> bool:
    if taken := not purchase.gang_list and has_bargain(turn, gang, name):
        use_until_next_battle(turn, gang.id, f"{name} taken")
    return taken


@BOOKKEEPING.on(STEP_CHANGED)
def keep_bargains_taken(turn: Turn, battle: Battle, gang: Gang, taking: Taking) -> None:
    """A saving cannot be mended away once something has been bought with it."""
    uses = {used.what for used in turn.state.where(Use, "gang", gang.id) if used.occasion == battle.id}
    for name in (what.removesuffix(" taken") for what in sorted(uses) if what.endswith(" taken")):
        if f"{name} struck" not in uses:
            raise Refusal(
                f"{gang.name} has bought something with the {name} saving. Undo that purchase first."
            )


@BOOKKEEPING.on(STEP_CHANGED)
def name_unfit_actors(turn: Turn, battle: Battle, gang: Gang, taking: Taking) -> None:
    """Say so if a change has hurt someone who has taken a post-battle action already."""
    for fighter in seniors(turn, gang):
        was = turn.before.get(Fighter, fighter.id)
        has_acted = any(action.occasion == battle.id for action in actions_taken(turn, fighter))
        if has_acted and was and is_fit_to_act(was) and not is_fit_to_act(fighter):
            turn.reply.say(
                f"{fighter.name} has taken a post-battle action, and is now not fit to. "
                "It stands until you change or undo it, in My turn."
            )


def savvy_saving(turn: Turn, gang: Gang, purchase: Purchase) -> Iterator[tuple[str, int]]:
    saving = number_of(turn, "Savvy Trader saving")
    if purchase.price > saving and take_bargain(turn, gang, SAVVY, purchase):
        yield SAVVY, -saving


def terms(turn: Turn, gang: Gang) -> Iterator[str]:
    for found in turn.state.where(RareTrade, "gang", gang.id)[-1:]:
        if found.battle == last_result(turn, gang.id):
            yield f"The Trading Post sells you {found}."
    if has_bargain(turn, gang, SAVVY):
        yield quote(
            turn, f"{SAVVY}: <Savvy Trader saving> off your next item there that costs more than that."
        )
