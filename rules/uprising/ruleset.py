"""The Uprising, put together from its parts: first as Results only, then with the gangs' books kept."""

from dataclasses import replace

from rules.core import decisions, gangs, income
from rules.core.battles.card import show_unconfirmed
from rules.core.ruleset import BOOKS, Article, Calendar, Phase, Ruleset, Triumph
from rules.core.text import capital, listed, strong
from rules.core.triumphs import TIED_TRIUMPHS
from rules.core.turn import Turn
from rules.necromunda import advancements, allowances, books, captives, challenges, downtime, roster
from rules.necromunda.basics import CREDITS, EDITION, HOUSES, REPUTATION
from rules.necromunda.battle import casualties, crews, prison_break, rewards, steps
from rules.necromunda.fighters import Fighter
from rules.necromunda.injury_table import LASTING_INJURIES
from rules.necromunda.parts import GangRules
from rules.necromunda.territories import show_territories
from rules.uprising import (
    allegiance,
    ascendancy,
    ascendancy_roll,
    before_battle,
    end_of_days,
    festering,
    ruin,
    scavenging,
    settings,
    sides,
    starvation,
    territories,
)
from rules.uprising.settings import DAMNATION, DOWNTIME, INSURRECTION, MEAT, SCAVENGING_ROLLS
from rules.uprising.tables import BONDS_OF_ORDER, HAND_OF_CHAOS, SCAVENGING, SCENARIO_TABLE, SCENARIOS

CALENDAR = Calendar(
    (
        Phase(
            INSURRECTION,
            3,
            (
                "Three weeks of Order against Chaos. Each week, the side with more wins takes Ascendancy.",
                "Territories pay as each week opens. When Chaos gains Ascendancy, every gang Ruins one.",
            ),
        ),
        Phase(
            DOWNTIME,
            1,
            (
                "Fighters leave Recovery. Captives go home, and their captors get half their value.",
                "Juves and Prospects with three Advancements may be promoted.",
                "Every gang has 250 credits for recruits and gang-list kit, to spend now or lose.",
                "Any battle is a side battle: XP and injuries, but no credits, Reputation or tally.",
            ),
            side_battles=True,
        ),
        Phase(
            DAMNATION,
            3,
            (
                "Chaos opens with Ascendancy, and every Territory is Ruined.",
                "Scavenging, Starvation and Festering Injuries are now in force.",
                "End of Days: no hiring, gang-list purchases or sales to the Guilders. The Doc takes D3 Meat.",
            ),
        ),
    )
)


def _fighter_notes(turn: Turn, fighter: Fighter) -> list[str]:
    sources = (festering.mutation_notes, starvation.starving_notes, territories.gift_notes)
    return [line for notes in sources for line in notes(turn, fighter)]


def _other_triumphs(turn: Turn) -> None:
    others = (
        f"{triumph.name} ({'fewest' if triumph.fewest else 'most'} {triumph.measure})"
        for triumph in TRIUMPHS[2:]
    )
    turn.say(f"From your own books, the Arbitrator also awards {listed(others)}.")


TRIUMPHS = (
    Triumph(
        "Champion of the Dark Gods",
        "wins for Chaos",
        lambda turn: ascendancy.wins_for_sides(turn)["wins_for_chaos"],
    ),
    Triumph(
        "Scion of the Imperium",
        "wins for Order",
        lambda turn: ascendancy.wins_for_sides(turn)["wins_for_order"],
    ),
    Triumph("Flesh Harvester", "Meat", books.by_gang(lambda turn, gang: MEAT.held(turn.state, gang))),
    Triumph("Icon of Salvation", "fighters", books.by_gang(books.headcount)),
    Triumph(
        "Legendary Status", "Reputation", books.by_gang(lambda turn, gang: REPUTATION.held(turn.state, gang))
    ),
    Triumph("Survivor", "deaths", books.by_gang(books.deaths), fewest=True),
)

GANG_RULES = GangRules(
    steps=(
        before_battle.SIDES_STEP,
        before_battle.SCENARIO_STEP,
        before_battle.WASTELANDS_STEP,
        starvation.FEED,
        ascendancy_roll.STEP,
        crews.CREW,
        *prison_break.STEPS,
        casualties.CASUALTIES,
        rewards.REWARDS,
    ),
    scenarios={**SCENARIOS, prison_break.SCENARIO.name: prison_break.SCENARIO},
    rescue_scenario="Public Execution",
    conditions=ascendancy_roll.conditions,
    ban=end_of_days.ban,
    discounts=territories.discounts,
    may_carry=festering.may_carry,
    doc_fee=end_of_days.doc_fee,
    festers=festering.festers,
    injury_reminders=festering.reminders,
    mutations=dict.fromkeys(festering.MUTATIONS, festering.mutate),
    profile_changed=festering.check_for_spawn,
    fighter_notes=_fighter_notes,
    killed=ascendancy_roll.abundant_dead,
    handed_back=allegiance.check_loyalty,
    not_rescued=end_of_days.execute,
    fit_again=before_battle.thermal_vent,
    extra_fighter=allegiance.extra_fighter,
    crew_chosen=ascendancy_roll.gnawing_hunger,
    still_standing=allegiance.no_gods_or_masters,
    bonus_xp=festering.bonus_xp,
    reward_bonus=allegiance.reward_bonus,
    may_reroll_credits=allegiance.may_reroll_credits,
    paid_per_enemy=end_of_days.paid_per_enemy,
    usual_rewards=end_of_days.usual_rewards,
    territories=tuple(territories.KINDS),
    boons=territories.describe,
    territory_gained=territories.on_gaining,
    challenge_refused=ruin.seize,
)

ARTICLES = (
    starvation.ARTICLE,
    festering.ARTICLE,
    end_of_days.ARTICLE,
    *(Article(phase.name, phase.meaning) for phase in CALENDAR.phases),
    Article("Allegiances", tuple(f"{strong(name)}. {text}" for name, text in allegiance.BENEFITS.items())),
    Article(
        "Uprising Triumphs",
        tuple(f"{strong(t.name)}: {'fewest' if t.fewest else 'most'} {t.measure}" for t in TRIUMPHS),
    ),
    *(
        Article(kind.name, (capital(kind.normal.describe()), f"Ruined: {kind.ruined.describe()}"))
        for kind in territories.KINDS.values()
    ),
    *(scenario.article() for scenario in GANG_RULES.scenarios.values()),
)

RESULTS_ONLY = Ruleset(
    key="uprising",
    name="Necromunda: Uprising",
    edition=EDITION,
    calendar=CALENDAR,
    resources=(CREDITS, REPUTATION, MEAT, SCAVENGING_ROLLS),
    rulings=(BOOKS, settings.SCENARIO_TIES, settings.RUIN, settings.DOWNTIME_BOONS, TIED_TRIUMPHS),
    tables=(
        HAND_OF_CHAOS,
        BONDS_OF_ORDER,
        SCAVENGING,
        LASTING_INJURIES,
        SCENARIO_TABLE,
        territories.TERRITORIES,
        advancements.GANGER_ADVANCEMENTS,
    ),
    after_free_roll=(festering.remind_after_roll,),
    houses=HOUSES,
    scenarios=tuple(GANG_RULES.scenarios),
    found=sides.found_gang,
    joined=(sides.show_allegiance,),
    gang_card=(sides.show_allegiance,),
    week_start=(ascendancy.open_week, ruin.tell_players_what_to_do),
    week_end=(ascendancy.close_week,),
    finale=(ascendancy.announce_fate, _other_triumphs),
    reopened=(ascendancy.reopen,),
    status=(ascendancy.show_status,),
    columns=(ascendancy.wins_for_sides,),
    take_sides=sides.take_sides,
    battle_started=(ascendancy_roll.roll_for_battle,),
    recounted=(ascendancy.recount,),
    battle_card=(sides.show_sides, ascendancy.show_tally, ascendancy_roll.show_roll),
    triumphs=TRIUMPHS[:2],
)

UPRISING = replace(
    RESULTS_ONLY,
    results_only=RESULTS_ONLY,
    parts=(GANG_RULES,),
    rulings=(*RESULTS_ONLY.rulings, settings.CAPTURE_MINIMUM, settings.CHANGING_SIDES),
    joined=(territories.deal, gangs.show_holdings, sides.show_allegiance),
    retired=(captives.free_captives_of, challenges.lapse_challenges, decisions.settle_for),
    gang_card=(
        gangs.show_holdings,
        sides.show_allegiance,
        allegiance.show_benefits,
        show_territories,
        roster.show_roster,
    ),
    week_start=(ascendancy.open_week, ruin.open_week, downtime.open_downtime, challenges.announce_order),
    week_end=(
        ascendancy.close_week,
        ruin.settle_ruin,
        allowances.lapse_allowances,
        challenges.lapse_challenges,
        territories.end_gifts,
    ),
    finale=(ascendancy.announce_fate,),
    rulings_changed=(territories.deal_to_the_landless,),
    status=(ascendancy.show_status, challenges.show_challenges, captives.show_captives),
    columns=(ascendancy.wins_for_sides, books.columns),
    battle_opened=(challenges.take_up_challenge,),
    consequences=(
        before_battle.drop_open_questions,
        crews.end_recovery,
        ascendancy_roll.apply_to_result,
        captives.roll_escapes,
        challenges.settle_rescue,
        prison_break.check_result,
        downtime.rest_again,
        rewards.settle_rewards,
        ruin.capture_territory,
    ),
    taken_back=(downtime.rest_again,),
    battle_card=(
        sides.show_sides,
        steps.show_setup,
        *RESULTS_ONLY.battle_card[1:],
        starvation.show_starving,
        festering.show_mutants,
        territories.show_gifts,
    ),
    next_steps=(steps.show_steps,),
    income=(income.nothing_from_side_battles,),
    triumphs=TRIUMPHS,
    todo=(
        decisions.show_decisions,
        challenges.show_own_challenges,
        show_unconfirmed,
        steps.show_own_battles,
        advancements.show_gangers_due,
        scavenging.show_banked,
        allowances.show_allowances,
        books.ask_for_totals,
    ),
)
