"""The hall of fame: the server's winners, its players, one player's record, and two head to head."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from rules.core.base.refusals import Refusal
from rules.core.base.text import command, counted, first_few, listed, quiet, shortened, strong
from rules.core.campaign.table.scores import record_of
from rules.core.engine.actions import action
from rules.core.engine.showing import paged
from rules.core.engine.turn import Turn
from rules.core.views.fame.careers import APART, OUTCOMES, Career, Fame, fame_of
from rules.core.views.fame.honours import Holder, Honour
from rules.core.views.fame.rivalry import score_between

CAMPAIGNS_ON_A_PAGE = 4
PLAYERS_ON_A_PAGE = 8
MOST_NAMED = 3
MOST_RIVALS = 3
LATEST_MET_IN = 8
LONGEST_LABEL = 24


@dataclass
class Member:
    """Someone's careers, latest first."""

    user: int
    careers: list[tuple[Fame, Career]] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.careers[0][1].name

    @property
    def label(self) -> str:
        return shortened(self.name, LONGEST_LABEL)

    def holds(self, honours: Iterable[Honour | None]) -> list[Honour]:
        return [h for h in honours if h and any(holder.user == self.user for holder in h.holders)]

    def honours(self) -> tuple[int, int, int]:
        """How many titles, sides' victories and Triumphs they have."""
        won = [fame.honours for fame, _ in self.careers]
        return (
            len(self.holds(each.title for each in won)),
            sum(len(self.holds(each.victories)) for each in won),
            sum(len(self.holds(each.triumphs)) for each in won),
        )

    def results(self) -> Counter[str]:
        return sum((career.results for _, career in self.careers), Counter[str]())


def _members(turn: Turn, *only: int) -> dict[int, Member]:
    """Everyone who has played in a campaign that the asker may see, or in those that these people have been in."""
    campaigns = {campaign.id for campaign in turn.around.campaigns}
    if only:
        campaigns &= {campaign for user in only for campaign in turn.library.campaigns_of(user)}
    members: dict[int, Member] = {}
    for campaign in sorted(campaigns, reverse=True):
        fame = fame_of(turn, campaign)
        for user, career in fame.careers.items():
            members.setdefault(user, Member(user)).careers.append((fame, career))
    return members


def _find(turn: Turn, members: dict[int, Member], user: int) -> Member:
    if user not in members:
        has = "You have" if turn.person and turn.person.user == user else "That member has"
        raise Refusal(f"{has} played in no campaign that can be shown here.")
    return members[user]


def _named(holders: list[Holder]) -> str:
    names = [f"{holder.gang} ({holder.player})" for holder in holders]
    return listed(names) if len(names) <= MOST_NAMED + 1 else ", ".join(first_few(names, MOST_NAMED))


def _show_winners(turn: Turn, fame: Fame) -> None:
    title, victories, triumphs = fame.honours
    turn.reply.show("", strong(fame.name), quiet(fame.system))
    turn.reply.show(f"🏆 {strong(title.name)}: {_named(title.holders)}" if title else "No champion.")
    for victory in victories:
        turn.reply.show(
            f"{strong(f'Victory for {victory.name}')}: {_named(victory.holders) or 'none are left'}"
        )
    held = defaultdict[str, list[str]](list)
    for triumph in triumphs:
        held[_named(triumph.holders)].append(triumph.name)
    turn.reply.show(*(f"{strong(', '.join(names))}: {holders}" for holders, names in held.items()))


@action("show_fame", "server", shown="lookup")
def show_fame(turn: Turn, page: int | None = None) -> None:
    turn.reply.title = "Hall of fame"
    ended = sorted((campaign.id for campaign in turn.around.campaigns if campaign.ended), reverse=True)
    if not ended:
        turn.reply.show("Winners and Triumphs come here as each campaign ends.")
    for campaign in paged(turn, ended, page, CAMPAIGNS_ON_A_PAGE):
        _show_winners(turn, fame_of(turn, campaign))
    if turn.around.campaigns:
        turn.reply.offer("My record", show_career())
        turn.reply.offer("Players", list_careers())
    else:
        turn.reply.show(f"Someone with Manage Server can begin one, with {command('campaign create')}.")
    turn.reply.in_place = True


def _tally(member: Member) -> str:
    titles, victories, triumphs = member.honours()
    parts = (
        counted(len(member.careers), "campaign"),
        titles and counted(titles, "title"),
        victories and f"{victories:,} on the winning side",
        triumphs and counted(triumphs, "Triumph"),
    )
    return " · ".join(part for part in parts if part)


@action("list_careers", "server", shown="lookup")
def list_careers(turn: Turn, page: int | None = None) -> None:
    def merit(member: Member) -> tuple[int, int, int]:
        titles, _, triumphs = member.honours()
        return titles, triumphs, member.results()["win"]

    turn.reply.title = "Hall of fame: players"
    members = sorted(_members(turn).values(), key=merit, reverse=True)
    turn.reply.show(quiet("By titles, then Triumphs, then wins.") if members else "Nobody has played yet.")
    for member in paged(turn, members, page, PLAYERS_ON_A_PAGE):
        turn.reply.show("", f"{strong(member.name)} · {_tally(member)}", record_of(member.results()))
        turn.reply.offer(member.label, show_career(member.user))
    turn.reply.offer("Hall of fame", show_fame())
    turn.reply.in_place = True


def _show_campaign(turn: Turn, member: Member, fame: Fame, career: Career) -> None:
    title, victories, triumphs = fame.honours
    won = [
        *(f"🏆 {held.name}" for held in member.holds([title])),
        *(f"Victory for {held.name}" for held in member.holds(victories)),
        *(held.name for held in member.holds(triumphs)),
    ]
    gangs = ", ".join(first_few(sorted(career.gangs), MOST_NAMED))
    stage = "" if fame.ended else f" · {quiet('under way')}"
    turn.reply.show("", f"{strong(fame.name)} · {gangs}{stage}", record_of(career.results))
    if won:
        turn.reply.show(" · ".join(won))


def _rivals(member: Member) -> list[int]:
    """Their opponents, most often met first."""
    met = defaultdict[int, int](int)
    for _, career in member.careers:
        for rival, games in career.against.items():
            met[rival] += sum(games)
    return sorted(met, key=lambda rival: -met[rival])


@action("show_career", "server", shown="lookup")
def show_career(turn: Turn, user: int | None = None, page: int | None = None) -> None:
    """A member's record, or by default the asker's."""
    assert turn.person is not None
    asker = turn.person.user
    members = _members(turn, user := user or asker)
    member = _find(turn, members, user)
    turn.call = show_career(user, page)
    results = member.results()
    turn.reply.title = f"The record of {member.name}"
    turn.reply.show(_tally(member), strong(record_of(results)))
    if apart := [counted(results[key], *words) for key, words in APART.items() if results[key]]:
        turn.reply.show(quiet(f"Counted apart: {listed(apart)}."))
    for fame, career in paged(turn, member.careers, page, 2 * CAMPAIGNS_ON_A_PAGE):
        _show_campaign(turn, member, fame, career)
    rivals = sorted(_rivals(member), key=lambda rival: rival != asker)
    for rival in rivals[:MOST_RIVALS]:
        turn.reply.offer(f"v {members[rival].label}", show_head_to_head(user, rival))
    turn.reply.offer("Hall of fame", show_fame())
    turn.reply.in_place = True


@action("show_rivals", "server", shown="lookup")
def show_head_to_head(turn: Turn, user: int, rival: int) -> None:
    """Two members, by their Discord ids. The action's name is short so that both fit in a button's id."""
    if user == rival:
        raise Refusal("Head to head takes two different members.")
    members = _members(turn, user, rival)
    one = _find(turn, members, user)
    other = _find(turn, members, rival)
    total = Counter[str]()
    lines = []

    def score(games: Counter[str]) -> str:
        return score_between((one.name, other.name), (games["win"], games["loss"]), games["draw"])

    for fame, career in one.careers:
        if rival in career.against:
            games = Counter(dict(zip(OUTCOMES, career.against[rival], strict=True)))
            total += games
            lines.append(f"{fame.name}: {score(games)}")
    turn.reply.title = f"{one.name} v {other.name}"
    if total:
        turn.reply.show(strong(f"{counted(total.total(), 'game')}: {score(total)}"), "")
        turn.reply.show(*first_few(lines, LATEST_MET_IN))
    else:
        turn.reply.show("They have yet to meet.")
    for member in (one, other):
        turn.reply.offer(member.label, show_career(member.user))
    turn.reply.offer("Hall of fame", show_fame())
    turn.reply.in_place = True
