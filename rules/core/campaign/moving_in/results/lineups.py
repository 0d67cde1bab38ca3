"""Finding the gangs that a file's results name."""

from dataclasses import dataclass, field

from rules.core.base.lookalikes import lookalike
from rules.core.base.names import find_several, fold
from rules.core.base.text import quoted
from rules.core.campaign.gangs import MOST_TO_CHOOSE_FROM, match_gang
from rules.core.campaign.moving_in import questions
from rules.core.campaign.moving_in.arrivals import GangRow, move_in
from rules.core.campaign.moving_in.cells import is_namesake, short_name
from rules.core.campaign.moving_in.questions import ALL, LEAVE_OUT
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang, Player

AS_NEW = "\n"
"""The answer that an unknown name is a new gang. It is a line end, so that no name can equal it."""


@dataclass
class Lineups:
    """Finds the gangs that the cells of a file name, asks about unknown names, and caches what it finds."""

    turn: Turn
    left_out: list[str]
    added: list[str] = field(default_factory=list)
    _found: dict[str, list[Gang | str]] = field(default_factory=dict)
    _sharing: dict[str, list[Gang]] = field(default_factory=dict)

    def _match(self, typed: str) -> Gang | None:
        return match_gang(self.turn, short_name(typed))

    def sharing(self, typed: str) -> list[Gang]:
        """The gangs that a name could be, if it could be several: namesakes, or those of one player."""
        if typed not in self._sharing:
            state = self.turn.state
            name = short_name(typed)
            gangs = [
                gang
                for gang in state.all(Gang)
                if is_namesake(gang.name, name) or fold(state.one(Player, gang.player).name) == fold(name)
            ]
            self._sharing[typed] = gangs[:MOST_TO_CHOOSE_FROM] if len(gangs) > 1 else []
        return self._sharing[typed]

    def _one_of(self, place: str, typed: str, gangs: list[Gang], number: int) -> Gang | None:
        """Ask which of several gangs a name means. Each row is asked about, since the answer may differ by row."""
        options = {gang.name: str(gang.id) for gang in gangs}
        answer = questions.chosen(
            self.turn,
            f"one of {fold(typed)}",
            f"{place} name {number}",
            f"{place}: {quoted(typed)} could be more than one {self.turn.words.gang}. Which is meant?",
            options=options | {"Leave this result out": LEAVE_OUT},
            for_all={f"Always {name}": value for name, value in options.items()} if len(gangs) < 6 else {},
        )
        if answer == LEAVE_OUT:
            self.left_out.append(f"{place}, as you said")
            return None
        return self.turn.gang(int(answer))

    def _unknown(self, place: str, typed: str) -> Gang | None:
        turn = self.turn
        noun = self.turn.words.gang
        if (answer := questions.answer_to(turn, noun, typed)) == LEAVE_OUT:
            self.left_out.append(f"The results of {quoted(typed)}")
            return None
        key = questions.key_of(noun, typed)
        twin = lookalike(typed, turn.state.all(Gang)) if answer in (None, AS_NEW) else None
        if twin and key not in turn.call.args.get("meant", {}):
            # What was said of every unknown name does not hold for one that reads like a gang's.
            answer = None
        if answer == AS_NEW and turn.campaign.stage == "founding":
            self.added.append(short_name(typed))
            return move_in(turn, short_name(typed), GangRow(place, {}))
        if (gang := match_gang(turn, answer) if answer and answer != AS_NEW else None) is None:
            choices = questions.suggestions(noun, typed, (gang.name for gang in turn.state.all(Gang)))
            if turn.campaign.stage == "founding":
                choices[f"A new {noun}"] = {key: AS_NEW}
                if not twin:
                    choices["Every unknown name is new"] = {questions.key_of(noun, ALL): AS_NEW}
            choices["Leave its results out"] = {key: LEAVE_OUT}
            question = f"{place}: there is no {noun} or player called {quoted(typed)}. Who is meant?"
            questions.put_question(turn, question, choices=choices)
        return gang

    def matching(self, cell: str) -> list[Gang | str]:
        """The gangs that a cell lists, with unknown names as text. If no name is known, the cell is not split."""
        if cell not in self._found:
            found = find_several(cell, ",;+&/", lambda name: match_gang(self.turn, name))
            is_one = all(isinstance(part, str) for part in found)
            self._found[cell] = [self._match(cell) or cell] if is_one else found
        return self._found[cell]

    def named(self, place: str, cell: str, team: int) -> list[Gang | None]:
        """The gangs that a cell lists, after asking about unclear names. None leaves the result out."""
        parts = self.matching(cell)
        gangs = list[Gang | None]()
        for at, part in enumerate(parts):
            if not isinstance(part, str):
                gangs.append(part)
            elif several := self.sharing(part):
                gangs.append(self._one_of(place, part, several, team))
            else:
                gangs.append(gang := self._match(part) or self._unknown(place, part))
                parts[at] = gang or part
        return gangs
