"""How Territories show in the rest of a campaign, in whichever system has them."""

from rules.core.campaign.amounts.named import add_amounts, explain
from rules.core.campaign.battles.aftermath import AFTERMATH
from rules.core.campaign.battles.results import CONSEQUENCES, TAKEN_BACK
from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.club_rules.figures import MEASURES
from rules.core.campaign.club_rules.outcomes.territories import COLLECTOR, POOL_KEEPER
from rules.core.campaign.fixtures.challenges.issuing import CHALLENGE_ACCEPTED, CHALLENGE_CARD
from rules.core.campaign.fixtures.playing import FIXTURE_BUTTONS
from rules.core.campaign.fixtures.taking_up import PRIZES, STAKE_CHOOSER
from rules.core.campaign.house.applying import WITH_SHARED_SORTS
from rules.core.campaign.rulings import RULINGS, RULINGS_CHANGED, Ruling
from rules.core.campaign.weeks.closing import WEEK_END, WEEK_START
from rules.core.engine.points import Ruleset
from rules.core.engine.undoing.rewind import REWOUND
from rules.core.views.chronicle.compiling import POSSESSIONS
from rules.core.views.look_ups.amendments import AMENDMENTS
from rules.core.views.look_ups.ruled import amended_by
from rules.core.views.recap import RECAP_NEWS, News
from rules.core.views.todo import ARBITRATORS_TODO
from rules.territories import challenges, club_rules, own_pool, stakes, telling
from rules.territories.rulings import staking, timings
from rules.territories.switches import after_battles, paydays, wording
from rules.territories.territories import WITH_TERRITORIES, list_what_stays


def _with_rulings_on_income(rulings: tuple[Ruling, ...], rules: Ruleset) -> tuple[Ruling, ...]:
    """Only gangs with fighters have a home, and Gangers to work their Territories."""
    timing = rules[timings.TIMING_RULING]
    of_gangs = (timings.HOME_TIMING, timings.WORKED) if rules[paydays.HANDS] else ()
    return (*rulings, timing, *of_gangs) if timing else rulings


CHANGED_HANDS = News("Changed hands", telling.holders, telling.new_holder)

WITH_TERRITORIES.add(WEEK_END, own_pool.end_phase_early)
WITH_TERRITORIES.add(REWOUND, list_what_stays)
WITH_TERRITORIES.add(TAKEN_BACK, stakes.return_to_last_winner)
WITH_TERRITORIES.add(AFTERMATH, telling.territories_taken)
WITH_TERRITORIES.add(RECAP_NEWS, CHANGED_HANDS)
WITH_TERRITORIES.add(CHALLENGE_CARD, challenges.show_stake)
WITH_TERRITORIES.add(PRIZES, challenges.stake_as_prize)
WITH_TERRITORIES.set(STAKE_CHOOSER, challenges.stake_chooser)
WITH_TERRITORIES.add(FIXTURE_BUTTONS, challenges.offer_staking)
WITH_TERRITORIES.add(stakes.PROMISED_STAKES, challenges.promised_stakes)
WITH_TERRITORIES.add(POSSESSIONS, telling.possessions)
WITH_TERRITORIES.add(MEASURES, club_rules.HELD)
WITH_TERRITORIES.set(POOL_KEEPER, club_rules.KEEPER)
WITH_TERRITORIES.add(CHALLENGE_ACCEPTED, challenges.name_stake_on_accepting)
WITH_TERRITORIES.change(RULINGS, stakes.with_the_ruling)
WITH_TERRITORIES.change(CALENDAR, wording.as_ruled)
WITH_TERRITORIES.add(AMENDMENTS, amended_by(staking.STAKES.name, "Challenges", "Pre-battle Sequence"))

add_amounts(WITH_TERRITORIES, {timings.HOW_MANY: {"value": 3, "least": 1}})
explain(
    "Territories",
    {timings.HOW_MANY: "Where they pay every few battles, how many a gang fights for each income"},
)
WITH_TERRITORIES.change(RULINGS, _with_rulings_on_income)
WITH_TERRITORIES.add(RULINGS_CHANGED, paydays.follow_the_ruling)
WITH_TERRITORIES.change(WEEK_START, lambda hooks, _: (*hooks, paydays.pay_as_the_week_opens))
WITH_TERRITORIES.change(WEEK_END, lambda hooks, _: (*hooks, paydays.pay_as_the_week_closes))
WITH_TERRITORIES.add(CONSEQUENCES, after_battles.pay_after_battle)
WITH_TERRITORIES.add(TAKEN_BACK, after_battles.review_later_battles)
WITH_TERRITORIES.add(ARBITRATORS_TODO, paydays.offer_paying)
WITH_TERRITORIES.set(COLLECTOR, club_rules.COLLECTING)
for name in timings.INCOME_RULINGS:
    WITH_TERRITORIES.add(
        AMENDMENTS, amended_by(name, "Territory Boons", "Post-battle Sequence", "Post-cycle step")
    )
WITH_TERRITORIES.add(WITH_SHARED_SORTS, wording.follow_house_rules)
