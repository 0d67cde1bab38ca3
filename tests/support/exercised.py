"""A pytest plugin: a run of the whole suite fails unless every command and button has been used through simcord.

The commands are those of the bot's tree. The buttons are all that any test was offered, random play included, by
the action that they carry. Tests marked `sweep` send everything without looking at the reply, so they do not count.
"""

from contextlib import suppress

import pytest

from bot.render.buttons import read_id
from rules.core.base.refusals import Refusal
from rules.core.base.report import Call

_noted = set()


def note(how, *things):
    """`how` is "offered" or "used"."""
    _noted.update((how, thing) for thing in things)


def note_commands(how, *names):
    note(how, *(f"/{name}" for name in names))


def note_buttons(how, *custom_ids):
    for custom_id in custom_ids:
        with suppress(Refusal):  # A test may plant an id that means nothing.
            _, wanted, _ = read_id(custom_id)
            _noted.add(
                (how, f"the button {wanted.action}" if isinstance(wanted, Call) else "an answer button")
            )


def unused(notes):
    return sorted(what for how, what in notes if how == "offered" and ("used", what) not in notes)


class Check:
    def __init__(self, also_wanted):
        """`also_wanted` gives whatever else some test must use."""
        self.also_wanted, self.notes, self.missing = also_wanted, set(), []

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item, call):
        """The notes travel on the report, since the test may have run in another process."""
        report = yield
        report.exercised = [] if item.get_closest_marker("sweep") else sorted(_noted)
        _noted.clear()
        return report

    def pytest_runtest_logreport(self, report):
        self.notes.update(map(tuple, getattr(report, "exercised", ())))

    def pytest_sessionfinish(self, session, exitstatus):
        config = session.config
        chosen = any(
            config.getoption(name, None) for name in ("keyword", "markexpr", "deselect", "lf", "ignore")
        )
        whole = config.args_source is pytest.Config.ArgsSource.TESTPATHS and not chosen
        if whole and exitstatus == pytest.ExitCode.OK and not hasattr(config, "workerinput"):
            self.missing = unused(self.notes | {("offered", what) for what in self.also_wanted()})
        if self.missing:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter):
        for what in self.missing:
            terminalreporter.line(
                f"FAILED: no test uses {what}. A command or button needs one that is marked `discord`.",
                red=True,
            )
