"""What a system calls things."""

import re
from dataclasses import dataclass

from rules.core.base.text import capital, command, counted
from rules.core.engine.points import Value


@dataclass(frozen=True)
class Words:
    """What a system calls the things that the core calls a gang, its House, a battle and a Territory."""

    gang: str = "gang"
    gangs: str = "gangs"
    house: str = "House"
    battle: str = "battle"
    battles: str = "battles"
    territory: str = "Territory"
    territories: str = "Territories"
    gang_group: str = "gang"
    battle_group: str = "battle"
    """The first words of the commands, which stay as they are whatever a club calls things."""

    def numbered(self, battle: int) -> str:
        return f"{capital(self.battle)} {battle}"

    def so_many_territories(self, number: int) -> str:
        return counted(number, self.territory, self.territories)

    def reword(self, text: str) -> str:
        """The text of a rule, with the club's word for a Territory."""
        if self.territory[0] in "AEIOUaeiou":
            text = re.sub(r"\b([Aa]) (?=Territory)", r"\1n ", text)
        return re.sub("Territor(y|ies)", lambda m: self.territory if m[1] == "y" else self.territories, text)

    def command(self, verb: str) -> str:
        """One of the commands for battles."""
        return command(f"{self.battle_group} {verb}")

    def gang_command(self, verb: str) -> str:
        return command(f"{self.gang_group} {verb}")


WORDS = Value("the words for a gang, a House, a battle and a Territory", Words())
