"""The helpers' own guards."""

from types import SimpleNamespace

import pytest

from rules.core.base.dice import Dice
from tests.support.club import LoadedDice
from tests.support.exercised import Check


def test_a_roll_off_that_always_ties_fails_and_does_not_hang():
    with pytest.raises(AssertionError, match="without end"):
        Dice(LoadedDice()).roll_off()


@pytest.mark.parametrize(("used", "missing"), [([], ["/todo"]), ([["used", "/todo"]], [])])
def test_a_whole_run_fails_for_a_command_that_never_went_through_discord(used, missing):
    config = SimpleNamespace(args_source=pytest.Config.ArgsSource.TESTPATHS, getoption=lambda *_: None)
    check, session = Check(list), SimpleNamespace(config=config, exitstatus=pytest.ExitCode.OK)
    check.pytest_runtest_logreport(SimpleNamespace(exercised=[["offered", "/todo"], *used]))
    check.pytest_sessionfinish(session, session.exitstatus)
    assert check.missing == missing and bool(session.exitstatus) == bool(missing)
