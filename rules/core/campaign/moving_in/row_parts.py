"""Taking the scores and forfeits out of a row's cells, which leaves the words that say who won."""

import re
from dataclasses import dataclass, field

from rules.core.base.documents import Line
from rules.core.base.names import fold
from rules.core.campaign.moving_in import result_words
from rules.core.campaign.moving_in.forfeit_words import is_a_bye, read_forfeit
from rules.core.campaign.moving_in.papers import ListedForfeit
from rules.core.campaign.moving_in.result_columns import ResultColumns
from rules.core.campaign.moving_in.result_words import FIRST, Cells
from rules.core.campaign.moving_in.score_columns import (
    PAIR,
    THE_SCORE,
    Scores,
    is_no_score,
    pair_in,
    scores_in,
)

_BESIDE_A_SCORE = re.compile(rf"(\w[^0-9]{{0,80}}?),? ?\(?{PAIR}\)?|{PAIR},? \(?([^0-9()]{{1,80}})\)?", re.I)
_OUR_OWN_WORDS = {"forfeit": "loss", "walkover": "win"}


@dataclass
class RowParts:
    line: Line
    columns: ResultColumns
    names: tuple[str, str]
    cells: Cells
    """The row's cells by what they hold, less whatever has been taken out of them."""
    notes: list[str]
    """Its cells under no title that is known."""
    scores: Scores = field(default_factory=dict)
    forfeits: list[ListedForfeit] = field(default_factory=list)

    def _is_a_name(self, cell: str) -> bool:
        return fold(cell) in map(fold, self.names)

    def _named(self, name: str | None) -> str | None:
        """A name, or the one in the column that a word such as “Home” stands for."""
        team = result_words.team_titled(name, self.columns) if name and not self._is_a_name(name) else None
        return name if team is None else self.names[team]

    def _take_forfeit(self, cell: str, *, is_a_note: bool = False) -> bool:
        found = read_forfeit(cell, is_a_note=is_a_note)
        if found is None or self._is_a_name(result_words.without_won(cell)):
            return False
        names = {"winner": self._named(found.winner), "absent": self._named(found.absent)}
        own = _OUR_OWN_WORDS.get(cell) if self.columns.is_the_bots_fixtures else None
        self.forfeits.append(found.model_copy(update={**names, "result": found.result or own}))
        return True

    def _take_forfeit_column(self) -> None:
        """A column called forfeit has a tick, or a name. Under walkover, a name could be either gang's."""
        cell = self.cells.get("forfeit", "")
        if result_words.is_unticked(cell) or self._take_forfeit(cell):
            return
        title = self.columns.title("forfeit")
        said = f"{title}: {cell}"[:200]
        if result_words.is_ticked(cell):
            self.forfeits.append(ListedForfeit(said=said))
        elif fold(title).startswith("w"):
            self.forfeits.append(ListedForfeit(said=said, is_unclear=True))
        else:
            self.forfeits.append(
                ListedForfeit(said=said, absent=self._named(cell), by_both=fold(cell) == "both")
            )

    def _take_score_from_result(self) -> None:
        """The result may be a score, or have one beside its word: “3-1”, “W 3-1” or “1-3 (loss)”."""
        cell = self.cells.get("result", "")
        if is_no_score(cell) and not self._is_a_name(cell):
            self.cells["result"] = ""
        elif self._is_a_name(cell):
            return
        elif numbers := pair_in(self.line, cell):
            self.cells["result"] = ""
            # Beside a winner's name, a score that the campaign would not keep adds nothing.
            if self.columns.figures or (self.columns.by_gang and not self.cells.get("winner")):
                self.scores.setdefault(THE_SCORE, numbers)
        elif (found := _BESIDE_A_SCORE.fullmatch(cell)) and not is_no_score(word := found[1] or found[6]):
            self.cells["result"] = word.strip()
            first = int(found[2] or found[4])
            second = int(found[3] or found[5])
            # In “Dogs won 3-1”, the higher number is the winner's, wherever that gang stands in the row.
            if result_words.outcome_for_its_gang(word) is None and first > second:
                name = self._named(result_words.without_won(word.strip())) or ""
                if not self._is_a_name(name):
                    return
                if fold(name) != fold(self.names[FIRST]):
                    self.scores.setdefault(THE_SCORE, (second, first))
            self.scores.setdefault(THE_SCORE, (first, second))

    def take_words(self) -> None:
        """Take out the forfeits, wherever they stand. A word such as TBD in place of a score becomes the status."""
        for key in ("result", "winner", "status", "played") if self.columns.by_gang else ("result", "status"):
            if self._take_forfeit(self.cells.get(key, "")):
                self.cells[key] = ""
        self._take_forfeit_column()
        self.notes = [note for note in self.notes if not self._take_forfeit(note, is_a_note=True)]
        for cell in self._score_cells():
            if not self._take_forfeit(cell) and result_words.does_not_count(cell):
                self.cells["status"] = cell

    def _score_cells(self) -> list[str]:
        return [self.line.cell(at) for score in self.columns.scores for at in score.columns]

    @property
    def says_bye(self) -> bool:
        return any(map(is_a_bye, (*self.names, *self.cells.values(), *self._score_cells(), *self.notes)))

    def take_scores(self) -> None:
        """A forfeit has no score, whatever was awarded for it."""
        is_a_forfeit = any(not forfeit.is_unclear for forfeit in self.forfeits)
        for score in () if is_a_forfeit else self.columns.scores:
            cells = [self.line.cell(at) for at in score.columns]
            if not any(result_words.does_not_count(cell) or read_forfeit(cell) for cell in cells):
                self.scores |= scores_in(self.line, score, cells, self.columns.figures)
        self._take_score_from_result()
