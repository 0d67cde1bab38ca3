"""How Territories show in the rest of a campaign, in whichever system has them."""

from rules.core.campaign.battles.aftermath import AFTERMATH
from rules.core.campaign.battles.results import TAKEN_BACK
from rules.core.campaign.club_rules.figures import MEASURES
from rules.core.campaign.club_rules.outcomes.territories import POOL_KEEPER
from rules.core.campaign.fixtures.challenges.issuing import CHALLENGE_CARD
from rules.core.campaign.fixtures.playing import FIXTURE_BUTTONS
from rules.core.campaign.fixtures.taking_up import PRIZES, STAKE_CHOOSER
from rules.core.campaign.weeks.closing import WEEK_END
from rules.core.engine.undoing.rewind import REWOUND
from rules.core.views.chronicle.compiling import POSSESSIONS
from rules.core.views.recap import RECAP_NEWS, News
from rules.territories import challenges, club_rules, own_pool, stakes, telling
from rules.territories.territories import WITH_TERRITORIES, list_what_stays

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
