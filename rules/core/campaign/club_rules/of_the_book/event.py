"""The weekly event, as a rule: as each week opens, its table is rolled once for everyone."""

from rules.core.campaign.club_rules.moments import Author, Moment
from rules.core.campaign.club_rules.outcomes.telling import Rolling
from rules.core.campaign.club_rules.rule import ClubRule
from rules.core.campaign.club_rules.running import run
from rules.core.campaign.club_rules.who import Who
from rules.core.campaign.gangs import active_gangs
from rules.core.campaign.house.rule import the_rule
from rules.core.campaign.house.sorts.tables.events import EventRule
from rules.core.engine.turn import Turn

EVENT = Author("event", source="event")


def roll_event(turn: Turn) -> None:
    if event := the_rule(turn.state, EventRule):
        roll = Rolling(table=event.table)
        rule = ClubRule(id=1, name="Event", when="week opens", who=Who(sort="once"), outcomes=(roll,))
        run(Moment(turn, rule.when, active_gangs(turn), author=EVENT), [rule])
