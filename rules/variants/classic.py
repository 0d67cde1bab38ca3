"""Classic: no calendar or stakes, chosen Territories, and luck at the Trading Post."""

from functools import partial
from itertools import count

from rules.core.base.dice import Dice
from rules.core.base.lines import deed
from rules.core.base.names import choose, fold
from rules.core.base.refusals import Refusal
from rules.core.base.tables import Table, load_toml
from rules.core.base.text import aside, command, strong
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.battles.card import BATTLE_CARD
from rules.core.campaign.battles.lineup import KNOWN_SCENARIOS
from rules.core.campaign.battles.results import BATTLE_OPENED, TAKE_SIDES, TAKEN_BACK, Claim
from rules.core.campaign.defaults.forced import forced_by
from rules.core.campaign.gangs import JOINED, Name, acting_gang
from rules.core.campaign.house.applying import ROLL_TABLES
from rules.core.campaign.house.rewording import house_wording, told_instead
from rules.core.campaign.uses import (
    Use,
    last_result,
    times_used,
    use,
    use_until_next_battle,
    used_since_battle,
)
from rules.core.campaign.variants import showing, variant
from rules.core.campaign.weeks.ending import DECIDED
from rules.core.engine.actions import action
from rules.core.engine.asking import forbid
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.core.views.todo import TODO
from rules.dominion.applied.staff import FREE_HANGERS_ON
from rules.dominion.points import BANNED_BOONS, SPOILS
from rules.dominion.scenarios import ASH_WASTES
from rules.dominion.takings import recount_holdings
from rules.necromunda.battle.underdogs import EXTRA_TACTICS
from rules.necromunda.between_battles.rare_trade import SEEK, SEEK_ANOTHER_WAY
from rules.necromunda.books import builder_of
from rules.necromunda.fighters.post_battle import free_to_act, seniors, spend_action
from rules.necromunda.fighters.records import BRUTE, CREW, HANGER_ON, VEHICLE
from rules.necromunda.fighters.roster import BARRED_TYPES
from rules.necromunda.routs import capture_on_a_rout, review_other_routs, seize
from rules.necromunda.switches.rulings import actions_are_free, who_acts
from rules.necromunda.trade.buying import WHEN_BUYING
from rules.territories import territories
from rules.territories.moving_in import BROUGHT
from rules.territories.territories import DECK_OF_TERRITORIES, grant, holds, territory_line
from rules.variants.shared import AMOUNTS, ban, drop_stakes, drop_weeks

CHOSEN = "Classic starting Territories"
MOST_TRADERS = 10
ON_OFFER: dict[str, list[str]] = load_toml(__package__, "rare_kinds")
KIT = (
    "Buy only Common items and those unique to your House, but for what seeking rare equipment turns up.",
    "Flak and mesh armour are Rare (10). A gang never has more than two heavy or special weapons in all.",
)
AT_THE_TABLE = (
    "Play in the Underhive with no vehicles, Mounted wargear or gang tactics, and with Unreliable Weapons, "
    "Hail of Bullets, Wild Grenades and Shells, and Exploding Weapons."
)
NO_FOLLOWERS = "A Classic gang has no Hangers-on or Brutes."
UNDERHIVE_ONLY = "A Classic campaign is fought in the Underhive, with no vehicles or their Crew."
NO_CHALLENGES = f"A Classic campaign has no challenges. Arrange a game, and use {command('battle start')}."
VARIANT = variant(
    "classic",
    "Classic",
    "There are no weeks, Downtime, challenges or stakes. It runs until the Arbitrator ends it.",
    "Each gang chooses <Classic starting Territories> Territories. A winner takes one at random, but never "
    "the last, by putting three times as many Out of Action as it lost, and at least <Classic rout minimum>.",
    f"{NO_FOLLOWERS} Fighters start with no armour, at the same cost, and there are no 400 credits for vehicles.",
    *KIT,
    f"After a battle, {command('gang seek')} rolls for each Leader or Champion who trades.",
    AT_THE_TABLE,
    of=("dominion",),
    amounts=AMOUNTS["classic"],
)
drop_stakes(VARIANT)
ban(VARIANT, NO_CHALLENGES, "challenge")
VARIANT.set(DECIDED, None)
drop_weeks(VARIANT)
VARIANT.set(
    BARRED_TYPES,
    dict.fromkeys((HANGER_ON, BRUTE), NO_FOLLOWERS) | dict.fromkeys((CREW, VEHICLE), UNDERHIVE_ONLY),
)
VARIANT.set(EXTRA_TACTICS, False)
VARIANT.set(BANNED_BOONS, dict.fromkeys(FREE_HANGERS_ON, "also"))
VARIANT.change(KNOWN_SCENARIOS, lambda known, _: tuple(name for name in known if name not in ASH_WASTES))
VARIANT.add(WHEN_BUYING, showing(*KIT))


def _second_roll(kinds: list[str], dice: Dice) -> list[str]:
    roll = dice.roll("D6")
    return [f"{strong(kinds[roll.total - 1])} {aside(roll)}"]


_SECOND_ROLLS = {name: partial(_second_roll, kinds) for name, kinds in ON_OFFER.items()}
RARE_EQUIPMENT = Table.load(__package__, "rare_equipment", follow_ups=_SECOND_ROLLS)
VARIANT.add(ROLL_TABLES, RARE_EQUIPMENT)


@action("seek_rare_equipment", of=VARIANT, shown="receipt")
def seek_rare_equipment(turn: Turn, traders: int, gang: Name | None = None) -> None:
    seeker = acting_gang(turn, gang)
    if not 1 <= traders <= MOST_TRADERS:
        raise Refusal(f"From 1 to {MOST_TRADERS} Leaders and Champions can trade.")
    if not (battle := last_result(turn, seeker.id)) or used_since_battle(turn, seeker.id, SEEK):
        forbid(turn, "A gang seeks rare equipment once after each battle.")
    free = len(free_to_act(turn, seeker, battle))
    if seniors(turn, seeker) and traders > max(free, actions_are_free(turn)):
        forbid(
            turn,
            f"Only a fit {who_acts(turn)} with an action left can trade, and {seeker.name} has {free}.",
        )
    for trader in free_to_act(turn, seeker, battle)[:traders]:
        spend_action(turn, seeker, battle, "Trade", by=trader)
    use_until_next_battle(turn, seeker.id, SEEK)
    turn.reply.title = deed(seeker.name, "seeks rare equipment")
    _see_what_is_on_offer(turn, seeker, traders)


@VARIANT.provides(SEEK_ANOTHER_WAY)
def _see_what_is_on_offer(turn: Turn, seeker: Gang, traders: int) -> None:
    for _ in range(traders):
        roll, row = RARE_EQUIPMENT.roll(turn.dice)
        if told_instead(turn, RARE_EQUIPMENT, roll):
            continue
        turn.reply.say(f"{row.name} {aside(roll)}: {RARE_EQUIPMENT.follow_ups[row.name](turn.dice)[0]}")
        turn.reply.say(*house_wording(turn, RARE_EQUIPMENT, roll.total))
    builder = builder_of(turn, seeker.id)
    where = f"Buy it in {builder}." if builder else f"Use {command('gang buy')}."
    turn.reply.show(f"One item of each kind is on sale, however Rare or Illegal. {where}")


def _choices_made(turn: Turn, gang: int) -> list[int]:
    """Each has a number of its own, since an undo may not bring back a second of one use."""
    return [used.occasion for used in turn.state.where(Use, "gang", gang) if used.what == "chosen Territory"]


def _choices_left(turn: Turn, gang: int) -> int:
    left = number_of(turn, CHOSEN) - len(_choices_made(turn, gang))
    return 0 if times_used(turn, gang, BROUGHT) else max(0, left)


def _take(turn: Turn, gang: Gang, name: str) -> None:
    made = _choices_made(turn, gang.id)
    use(turn, gang.id, "chosen Territory", next(number for number in count() if number not in made))
    turn.reply.tell(gang, territory_line(turn, grant(turn, gang, name)))


@VARIANT.on(JOINED)
@VARIANT.on(TODO)
def _show_choices(turn: Turn, gang: Gang) -> None:
    if left := _choices_left(turn, gang.id):
        pick = f"Pick {turn.words.so_many_territories(left)} with {command('territory choose')}"
        turn.reply.show("", f"{pick}, or I draw them at your first battle.")


@action("choose_territory", "open", of=VARIANT, shown="receipt")
def choose_territory(turn: Turn, territory: str, gang: Name | None = None) -> None:
    chooser = acting_gang(turn, gang)
    name = choose(territory, turn.rules[DECK_OF_TERRITORIES], turn.words.territory)
    if not _choices_left(turn, chooser.id):
        raise Refusal(
            f"{chooser.name} has had its {number_of(turn, CHOSEN)} starting {turn.words.territories}."
        )
    if holds(turn, chooser.id, name, ruined=None):
        forbid(turn, f"{chooser.name} has {name} already. Other gangs may choose it too, but each only once.")
    turn.reply.title = deed(chooser.name, f"chooses {name}")
    _take(turn, chooser, name)
    _show_choices(turn, chooser)


@VARIANT.on(TAKE_SIDES)
def _keep_to_the_underhive(turn: Turn, battle: Battle, claim: Claim) -> Battle:
    stored = turn.state.get(Battle, battle.id)
    newly_named = stored is None or stored.scenario != battle.scenario
    if newly_named and fold(battle.scenario or "") in map(fold, ASH_WASTES):
        forbid(turn, f"{battle.scenario} is an Ash Wastes scenario. {UNDERHIVE_ONLY}")
    return battle


@VARIANT.on(BATTLE_OPENED)
def _draw_the_rest(turn: Turn, battle: Battle) -> None:
    for gang in (turn.gang(number) for number in battle.gangs if _choices_left(turn, number)):
        with forced_by(turn, battle.id, gang.id):
            deck = [n for n in turn.rules[DECK_OF_TERRITORIES] if not holds(turn, gang.id, n, ruined=None)]
            for name in turn.dice.pick(deck, _choices_left(turn, gang.id)):
                _take(turn, gang, name)


def _capture(turn: Turn, loser: Gang, taker: Gang, battle: Battle) -> None:
    if len(territories.territories_of(turn, loser.id)) < 2:
        turn.reply.say(
            f"But a gang's last {turn.words.territory} is never taken, so {loser.name} loses none."
        )
    elif taken := seize(turn, loser, taker, battle):
        recount_holdings(turn, battle, turn.latest(taken))


@VARIANT.provides(SPOILS)
def _spoils(turn: Turn, battle: Battle) -> None:
    capture_on_a_rout(turn, battle, number_of(turn, "Classic rout minimum"), _capture)


@VARIANT.on(TAKEN_BACK)
def _review_other_routs(turn: Turn, battle: Battle) -> None:
    review_other_routs(turn, battle, _capture)


@VARIANT.on(BATTLE_CARD)
def _show_table_rules(turn: Turn, battle: Battle) -> None:
    if battle.status == "started":
        turn.reply.show("", AT_THE_TABLE)
