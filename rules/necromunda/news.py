"""What a week's recap says of fighters."""

from rules.core.ledger.records import Gang
from rules.core.ledger.state import State
from rules.core.views.recap import News
from rules.necromunda.fighters.records import Fighter, Injury


def _fighter(state: State, number: int, _: int | None = None) -> str:
    fighter = state.one(Fighter, number)
    return f"{fighter.name} of {state.one(Gang, fighter.gang).name}"


def _mutation(state: State, number: int, _: int | None) -> str:
    mutation = state.one(Injury, number)
    return f"{_fighter(state, mutation.fighter)} ({mutation.name})"


NEWS = (
    News(
        "Deaths",
        lambda state: {f.id: 1 for fate in ("dead", "meat") for f in state.where(Fighter, "fate", fate)},
        _fighter,
    ),
    News("Mutations", lambda state: {i.id: 1 for i in state.where(Injury, "mutation", True)}, _mutation),
)
