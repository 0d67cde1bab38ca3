"""What is cached of a ruleset, a roster or a kind of record is worked out again exactly when it may have changed."""

import pytest

from rules.core.engine.points import Items, Rulebook, Ruleset
from rules.core.ledger.records import Gang
from rules.core.ledger.state import State
from rules.necromunda.fighters.records import Advancement, Fighter, Item

ABEL = Fighter(id=1, gang=1, name="Abel", type="Ganger", cost=50)
KNIFE = Item(id=1, gang=1, fighter=1, name="Knife", value=15)


@pytest.fixture
def state():
    """Both gangs' rosters have been worked out as "old"."""
    state = State([Gang(id=1, name="Saints", player=1), Gang(id=2, name="Dogs", player=2), ABEL, KNIFE])
    assert worked_out(state, "old") == ["old", "old"]
    return state


def worked_out(state, answer):
    return [state.from_roster(gang, "answer", lambda: answer) for gang in (1, 2)]


@pytest.mark.parametrize(
    ("key", "record", "expected"),
    [
        (("fighter", 1), ABEL.model_copy(update={"cost": 60}), ["new", "old"]),
        (("fighter", 1), ABEL.model_copy(update={"gang": 2}), ["new", "new"]),
        (("item", 1), None, ["new", "old"]),
        (("item", 2), Item(id=2, gang=2, name="Axe", value=10), ["old", "new"]),
        (("advancement", 1), Advancement(id=1, fighter=1, name="Sprint", cost=20), ["new", "old"]),
        (("gang", 1), Gang(id=1, name="Saints", player=1, resources={"credits": 5}), ["old", "old"]),
    ],
)
def test_only_the_rosters_that_are_written_are_worked_out_again(state, key, record, expected):
    fork = state.fork()
    fork.write(key, record)
    assert worked_out(fork, "new") == expected
    fork.note_committed()
    assert worked_out(fork.fork(), "newer") == expected


def test_a_turn_that_is_dropped_leaves_nothing_of_its_rosters(state):
    fork = state.fork()
    fork.write(("item", 1), None)
    assert worked_out(fork.fork(), "trial") == ["trial", "old"]
    assert worked_out(fork, "new") == ["new", "old"]
    assert worked_out(state.fork(), "newer") == ["old", "old"]


def test_a_ruleset_does_not_inherit_what_was_derived_from_an_earlier_one():
    prizes = Items[str]("prizes")

    def count(rules):
        return len(rules[prizes])

    book = Ruleset("Book", None)
    house = Rulebook("House")
    house.add(prizes, "cup")
    house.change(prizes, lambda old, rules: (*old, f"medal {rules.derived(count)}"))
    assert book.derived(count) == 0
    assert book.following(house).derived(count) == 2


def test_what_comes_from_one_kind_lasts_until_one_of_that_kind_is_written(state):
    asked = []

    def cost_of(state, name):
        asked.append(name)
        return sum(fighter.cost for fighter in state.where(Fighter, "name", name))

    fork = state.fork()
    assert fork.from_kind(Fighter, cost_of, "Abel") == 50
    fork.write(("item", 1), None)
    assert fork.from_kind(Fighter, cost_of, "Abel") == 50
    for cost in (60, 70):
        fork.write(("fighter", 1), ABEL.model_copy(update={"cost": cost}))
        assert fork.from_kind(Fighter, cost_of, "Abel") == cost
    assert state.fork().from_kind(Fighter, cost_of, "Abel") == 50
    assert len(asked) == 3
