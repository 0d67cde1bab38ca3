"""The record of a meal in Damnation, and which meal a gang has had or owes."""

from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.battles.lineup import battles_of
from rules.core.campaign.uses import Use
from rules.core.engine.asking import forbid
from rules.core.engine.turn import Turn
from rules.core.ledger.record import Record, id_of, ids_of
from rules.core.ledger.records import Battle, Gang
from rules.uprising.settings import MEAT, in_damnation


class Meal(Record):
    """A meal that Change who ate can mend: one served to a gang that fought without it, or entered by command."""

    kind = "meal"
    bookkeeping = True
    refers_to = ids_of(battle="battle", gang="gang")
    battle: int | None
    """None until it is entered, if an injury from it came first."""
    gang: int
    portions: int
    """How much Meat was eaten in all."""
    mouths: tuple[int, ...] = ()
    """The fighters who needed feeding. Those in `without` got nothing."""
    without: tuple[int, ...] = ()
    owed_from: int = 0
    """If the gang's size was unknown, the Meat that it had. Nothing is eaten until its player says how many ate."""
    entered_after: int | None = None
    """For one entered by command, which has no `battle`: the gang's battle before it, or 0."""


def require_starvation(turn: Turn, week: int | None = None) -> None:
    if not in_damnation(turn, week):
        forbid(turn, "Starvation is only in force in Damnation.")


def previous_battle(turn: Turn, gang: Gang, battle: Battle | None) -> int:
    return next((b.id for b in battles_of(turn, gang.id) if battle is None or b.id < battle.id), 0)


def is_fed(turn: Turn, gang: Gang, battle: Battle | None) -> bool:
    """Whether the gang has been fed for this battle, or for a later one."""
    previous = previous_battle(turn, gang, battle)
    return any(u.what == "meal" and u.occasion >= previous for u in turn.state.where(Use, "gang", gang.id))


def has_eaten_since(turn: Turn, gang: Gang, battle: Battle) -> bool:
    return any(u.what == "meal" and u.occasion >= battle.id for u in turn.state.where(Use, "gang", gang.id))


def open_meal(turn: Turn, gang: Gang, battle: Battle | None) -> Meal | None:
    return automatic_meal(turn, gang, battle) or entered_meal(turn, gang, battle)


def entered_meal(turn: Turn, gang: Gang, battle: Battle | None) -> Meal | None:
    """The meal that was entered by command for this battle, until the gang starts its next or is fed for it."""
    if battle is None or previous_battle(turn, gang, None) != battle.id or is_fed(turn, gang, None):
        return None
    previous = previous_battle(turn, gang, battle)
    meals = reversed(turn.state.where(Meal, "gang", gang.id))
    return next(
        (meal for meal in meals if meal.entered_after is not None and meal.entered_after >= previous), None
    )


def automatic_meal(turn: Turn, gang: Gang, battle: Battle | None) -> Meal | None:
    """The automatic meal of this battle, if it can still be changed.

    That ends when the gang starts its next battle, or is fed for it, unless the meal is owed.
    """
    meals = turn.state.where(Meal, "battle", battle.id) if battle else turn.state.where(Meal, "gang", gang.id)
    automatic = (meal for meal in meals if meal.entered_after is None)
    meal = next((meal for meal in automatic if (meal.gang, meal.battle) == (gang.id, id_of(battle))), None)
    if meal is None or meal.owed_from or meal.battle is None:
        return meal
    if previous_battle(turn, gang, None) != meal.battle or is_fed(turn, gang, None):
        return None
    return meal


def owed_meals(turn: Turn, gang: Gang) -> list[Meal]:
    return [meal for meal in turn.state.where(Meal, "gang", gang.id) if meal.owed_from]


def meat_for_certain(turn: Turn, gang: Gang) -> int | None:
    """A gang's Meat, which is unknown while it has yet to say how many ate."""
    return None if owed_meals(turn, gang) else MEAT.held(turn.state, gang)


def meat_to_eat(turn: Turn, gang: Gang, meal: Meal | None = None) -> int:
    """The Meat that the gang can serve, including what it gets back from a meal that is being changed."""
    held = max(0, MEAT.held(turn.state, gang))
    if meal and meal.owed_from:
        return min(held, meal.owed_from)
    return held + (meal.portions if meal else 0)


def ration_of_meat(turn: Turn) -> int:
    return number_of(turn, "Meat to feed a fighter")
