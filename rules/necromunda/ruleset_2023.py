"""What only the 2023 edition of Necromunda has."""

from rules.core.base.text import quiet
from rules.core.campaign.battles import results, steps
from rules.core.campaign.battles.lineup import KNOWN_SCENARIOS
from rules.core.campaign.battles.reporting import RESULT_FORM
from rules.core.campaign.calendar import PHASE_CHANGED
from rules.core.campaign.club_rules.outcomes.hiring import HIRER
from rules.core.campaign.gangs import GANG_CARD
from rules.core.campaign.house.applying import ROLL_TABLES
from rules.core.campaign.lifecycle import RULES_EDITION
from rules.core.campaign.rulings import RULINGS
from rules.core.campaign.uses import last_result
from rules.core.campaign.weeks.closing import WEEK_START
from rules.core.engine.actions import AFTER_ACTION
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.core.views.todo import TODO
from rules.necromunda import downtime
from rules.necromunda.bans import BANS
from rules.necromunda.basics import NECROMUNDA_2023, SEQUENCES
from rules.necromunda.battle import casualties, crews, experience, prison_break, unnamed_injuries
from rules.necromunda.battle.rewards import form as reward_form
from rules.necromunda.battle.rewards import paying as rewards
from rules.necromunda.battle.scenarios import SCENARIO_RULES
from rules.necromunda.battle.underdogs import INSTEAD_OF_TACTICS
from rules.necromunda.before_battle import bounty_hunters, favours, free_guns, hiring, home_turf, patronage
from rules.necromunda.between_battles import hangers_on, rare_trade, repairs
from rules.necromunda.between_battles import outlaw_status as status
from rules.necromunda.builder import entering
from rules.necromunda.captives import dealings, escaping
from rules.necromunda.challenges import rescues
from rules.necromunda.fighters import hired_guns
from rules.necromunda.fighters.advancements import GANGER_ADVANCEMENTS
from rules.necromunda.fighters.fates import DIED
from rules.necromunda.fighters.injury_table import CREW_INJURIES, LASTING_INJURIES
from rules.necromunda.fighters.post_battle import free_to_act, seniors
from rules.necromunda.fighters.records import HANGER_ON, names
from rules.necromunda.fighters.roster import RECRUITED
from rules.necromunda.fighters.vehicles import LASTING_DAMAGE
from rules.necromunda.house_rules.shopping import closed_shops
from rules.necromunda.outlaws import WHO_STARTS_OUTLAW
from rules.necromunda.switches.rulings import actions_are_free
from rules.necromunda.trade import buying, shopping


def show_what_is_open(turn: Turn, battle: Battle, gang: Gang) -> None:
    if last_result(turn, gang.id) != battle.id:
        return
    if seniors(turn, gang) and not actions_are_free(turn):
        turn.reply.show(
            quiet(f"Post-battle actions left: {names(free_to_act(turn, gang, battle.id)) or 'none'}.")
        )
    dealings.offer_sales(turn, gang)
    hangers_on.show_excess(turn, gang)
    if not (BANS(turn, gang, "gang list") and BANS(turn, gang, "trading post")):
        buying.show_terms(turn, gang)
    else:
        turn.reply.show(*closed_shops(turn, gang))


NECROMUNDA_2023.set(RULES_EDITION, "Rules of the 2023 edition.")
NECROMUNDA_2023.add(KNOWN_SCENARIOS, rescues.PRISON_BREAK)
NECROMUNDA_2023.add(ROLL_TABLES, LASTING_INJURIES, GANGER_ADVANCEMENTS)

SEQUENCES.add(SCENARIO_RULES, prison_break.SCENARIO)
SEQUENCES.add(steps.BATTLE_STEPS, *prison_break.STEPS, before=casualties.CASUALTIES)
SEQUENCES.set(RESULT_FORM, prison_break.result_form)
SEQUENCES.add(results.CONSEQUENCES, crews.end_recovery, before=hired_guns.note_service)
SEQUENCES.add(
    results.CONSEQUENCES,
    prison_break.check_result,
    downtime.rest_again,
    rewards.settle_rewards,
    before=experience.reward_winning_leaders,
)
SEQUENCES.add(results.TAKEN_BACK, downtime.rest_again)
SEQUENCES.add(WEEK_START, downtime.open_downtime)
SEQUENCES.add(PHASE_CHANGED, downtime.open_downtime)

SEQUENCES.add(RULINGS, patronage.SETTING, favours.SETTING, WHO_STARTS_OUTLAW)
SEQUENCES.add(ROLL_TABLES, favours.FAVOURS, LASTING_DAMAGE, CREW_INJURIES)
SEQUENCES.add(GANG_CARD, status.show_status)

SEQUENCES.add(steps.WHEN_READY, hiring.offer_hiring, favours.offer_favour, patronage.offer_patronage)
SEQUENCES.set(HIRER, free_guns.FREE_GUNS)
SEQUENCES.set(crews.STAY_AT_HOME, (HANGER_ON,))
SEQUENCES.add(crews.CREW_CHOSEN, home_turf.call_up_hangers_on)
SEQUENCES.add(buying.HIRED_OFF_ROSTER, hangers_on.remind_of_limit)
SEQUENCES.set(INSTEAD_OF_TACTICS, patronage.in_place_of_tactics)
SEQUENCES.add(results.BATTLE_OPENED, bounty_hunters.stay_on, hangers_on.note_founders)
SEQUENCES.add(DIED, bounty_hunters.pay_for_the_dead)
SEQUENCES.add(escaping.TAKEN_CAPTIVE, bounty_hunters.pay_for_a_captive)
SEQUENCES.add(RECRUITED, hiring.check_number, hangers_on.check_limit, status.remind_who_it_hires)

SEQUENCES.add(
    steps.BATTLE_STEPS, reward_form.REWARDS, unnamed_injuries.DOC, rare_trade.TRADE, repairs.REPAIRS
)
SEQUENCES.add(steps.WHEN_FREE, shopping.offer_shopping, before=experience.offer_tapping)
SEQUENCES.add(steps.WHEN_FREE, show_what_is_open, before=entering.show_after_battle)
SEQUENCES.add(buying.BARGAINS, rare_trade.savvy_saving)
SEQUENCES.add(buying.TERMS, rare_trade.terms)
SEQUENCES.add(AFTER_ACTION, hangers_on.follow_reputation)
SEQUENCES.add(TODO, hangers_on.show_excess)
