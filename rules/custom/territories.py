"""Territories in a custom campaign. Until the club adds one, nothing here asks or shows anything."""

from rules.core.base.refusals import Refusal
from rules.core.base.text import command
from rules.core.campaign.battles.card import BATTLE_CARD
from rules.core.campaign.battles.lineup import STAKE_NAME
from rules.core.campaign.battles.results import CONSEQUENCES, TAKE_SIDES, Claim
from rules.core.campaign.gangs import GANG_CARD, JOINED, RETIRED, active_gangs
from rules.core.campaign.house.adopting import adopt
from rules.core.campaign.house.applying import WITH_SHARED_SORTS
from rules.core.campaign.house.rule import house_rule, house_rules
from rules.core.campaign.house.rules_file import SECTIONS
from rules.core.campaign.house.sorts.triumphs import TriumphRule
from rules.core.campaign.house.stored_amounts import amounts_in, read_stored, resources_needed
from rules.core.campaign.income import gain
from rules.core.campaign.moving_in.arrivals import MOVED_IN, POOL_MOVED_IN, GangRow
from rules.core.campaign.table.scores import COLUMNS, POSITION, Position
from rules.core.campaign.uses import times_used
from rules.core.campaign.weeks.clock import STARTED
from rules.core.campaign.weeks.closing import STATUS
from rules.core.engine.actions import AFTER_ACTION, OWN_COMMANDS
from rules.core.engine.points import Rulebook
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.core.ledger.state import State
from rules.territories import challenges, moving_in, own, own_pool, pool, stakes, territories
from rules.territories.map.club import TouchRule
from rules.territories.rulings import timings
from rules.territories.switches import paydays
from rules.territories.telling import how_many_held
from rules.territories.territories import OTHER_TERRITORIES, Territory, territories_of, unclaimed, vacate

CLUB_TERRITORIES = rulebook = Rulebook("A custom campaign's Territories")
rulebook.add(OWN_COMMANDS, "territory")
rulebook.add(SECTIONS, own.TerritoryRule, TouchRule, own_pool.PoolRule, before=TriumphRule)
rulebook.set(territories.HAS_POOL, True)
rulebook.set(timings.TIMING_RULING, timings.timing_ruling(timings.WEEK_OPENS))
rulebook.set(stakes.OPEN_STAKES, lambda turn, *sides: unclaimed(turn) + stakes.held_by(turn, *sides))
rulebook.set(stakes.STAKE_RULE, "The stake is an unclaimed one, or one of the opponent's.")
rulebook.set(stakes.CLAIM_STAKE, territories.hand_over)
rulebook.add(CONSEQUENCES, stakes.award_stake)
rulebook.add(BATTLE_CARD, stakes.show_stake)
rulebook.add(GANG_CARD, territories.show_territories)
rulebook.add(STATUS, territories.show_pool)
rulebook.add(RETIRED, vacate)
rulebook.add(AFTER_ACTION, pool.vacate_again)
rulebook.add(
    COLUMNS, lambda turn: {"territories": how_many_held(turn)} if turn.rules[OTHER_TERRITORIES] else {}
)


@rulebook.on(own.ADDED)
def _join_the_pool(turn: Turn, name: str) -> None:
    if turn.campaign.stage == "running":
        pool.put_in_play(turn, name)


@rulebook.provides(own.KEEP_TERRITORY)
def _keep(turn: Turn, given: own.OwnTerritory) -> None:
    if given.book_boons is not None:
        raise Refusal(f"No {turn.words.territory} here is a book's, so leave out book-boons.")
    if given.reputation or given.ruined:
        raise Refusal("Nothing here has Reputation or is Ruined. Give it only an income or a text.")
    old = house_rule(turn.state, own.TerritoryRule, given.name)
    pays = None if given.income is None else read_stored(turn, given.income, "as each week opens")
    needs = None if pays is None else resources_needed(turn, pays)
    rule = adopt(turn, own.TerritoryRule, given.name, given.text, pays=pays, needs=needs)
    if old is None and turn.campaign.stage == "running":
        own.ADDED(turn, rule.name)
        territories.show_pool(turn)
    elif old is None:
        deal = command("territory deal")
        turn.reply.show(f"It will be in the pool at the start. To deal some out then, use {deal}.")


@rulebook.on(WITH_SHARED_SORTS)
def _allow_stakes(house: Rulebook, state: State) -> None:
    if house_rules(state, own.TerritoryRule):
        house.change(STAKE_NAME, lambda *_: stakes.stake_name)


@rulebook.on(TAKE_SIDES)
def _name_stake(turn: Turn, battle: Battle, claim: Claim) -> Battle:
    return challenges.name_stake(turn, battle, claim) if turn.rules[STAKE_NAME] else battle


@rulebook.provides(territories.DESCRIBE_BOONS)
def _describe(turn: Turn, territory: Territory) -> str:
    rule = house_rule(turn.state, own.TerritoryRule, territory.name)
    return " ".join(rule.in_words(turn) if rule else ()) or "no income."


@rulebook.provides(POSITION)
def _position(turn: Turn, gang: Gang) -> Position:
    held = len(territories_of(turn, gang.id)) if turn.rules[OTHER_TERRITORIES] else 0
    return Position(turn.words.so_many_territories(held) if held else "")


@rulebook.on(STARTED)
def _open_the_pool(turn: Turn) -> None:
    """Put one of each Territory in the pool, and make the opening deal.

    A Territory that has been given out already is not added, and a gang that holds any is not dealt more.
    """
    pool.fill_with_whole_decks(turn, 1, fresh=False)
    own_pool.add_extras(turn)
    gangs = (gang for gang in active_gangs(turn) if not times_used(turn, gang.id, moving_in.BROUGHT))
    landless = [gang for gang in gangs if not territories_of(turn, gang.id)]
    own_pool.deal_as_set(turn, landless)


@rulebook.provides(own_pool.OPENING_POOL)
def _opening_pool(turn: Turn, gangs: int) -> int:
    given_out = {territory.name for territory in turn.state.all(Territory) if territory.gang}
    return len({*turn.rules[territories.DECK_OF_TERRITORIES]} - given_out) + len(own_pool.pool_rule(turn).add)


@rulebook.on(MOVED_IN)
def _move_in(turn: Turn, gang: Gang, row: GangRow) -> None:
    if turn.rules[OTHER_TERRITORIES] and (held := moving_in.listed_territories(turn, row)) is not None:
        moving_in.give_territories(turn, gang, held, None, row)
    elif own_pool.pool_rule(turn).dealt:
        moving_in.warn_of_a_deal(turn, gang, row)


@rulebook.on(POOL_MOVED_IN)
def _move_pool_in(turn: Turn, row: GangRow) -> None:
    if turn.rules[OTHER_TERRITORIES] and (listed := moving_in.listed_territories(turn, row)) is not None:
        moving_in.put_in_place_of(turn, unclaimed(turn), listed, row)


@rulebook.on(JOINED)
def _deal_to_a_newcomer(turn: Turn, gang: Gang) -> None:
    if turn.campaign.stage == "running":
        own_pool.deal_as_set(turn, [gang])


@rulebook.on(own_pool.POOL_FAULTS)
def _one_deck(turn: Turn) -> list[str]:
    whole_decks = own_pool.pool_rule(turn).whole_deck_for
    return (
        ["Each is in the pool once. For more copies, use add and not whole_deck_for"] if whole_decks else []
    )


@rulebook.provides(paydays.PAY)
def _pay_income(turn: Turn, gang: Gang, held: list[Territory], battle: Battle | None) -> None:
    for territory in held:
        rule = house_rule(turn.state, own.TerritoryRule, territory.name)
        for amount in amounts_in(turn, rule.pays if rule else ()):
            total, dice = amount.quantity.roll(turn)
            got = gain(turn, gang, amount.resource, total, "territory", battle)
            turn.reply.tell(gang, f"{territory.name} {got}{dice}")
