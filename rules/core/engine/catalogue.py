"""All that can be played: the systems, and the variants that change them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations
from typing import Any

from rules.core.base.names import fold, lookup, unknown
from rules.core.base.refusals import Refusal
from rules.core.base.tables import Article
from rules.core.base.text import listed
from rules.core.engine.points import Point, Rulebook, Ruleset
from rules.core.ledger.records import Campaign


@dataclass(frozen=True)
class System:
    key: str
    name: str
    rulebooks: tuple[Rulebook, ...]
    articles: tuple[Article, ...]
    rules_file: dict[str, Any] | None = None
    """For a system that is another one plus house rules: the rules file that each of its campaigns starts with."""


class Variant(Rulebook):
    def __init__(self, key: str, name: str, systems: tuple[str, ...], summary: tuple[str, ...]) -> None:
        super().__init__(name)
        self.key = key
        self.systems = systems
        self.summary = summary
        self.relies_on: list[Point[Any]] = []
        """Points that this variant needs. It cannot be combined with a variant that sets one of them to None."""

    def clash(self, other: "Variant") -> str | None:
        """Why this variant cannot be combined with another, or None if it can."""
        if shared := [point.about for point in self.values if point in other.values]:
            return f"each decides {listed(shared[:2])}"
        if lost := [point.about for point in self.relies_on if other.values.get(point, True) is None]:
            return f"the first relies on {listed(lost)}, which the second takes away"
        return None


class Catalogue:
    """The systems and variants. Their combinations are assembled at once, so a faulty rulebook fails at load."""

    def __init__(self, systems: Sequence[System], variants: Sequence[Variant]) -> None:
        """Variants are applied in the order given."""
        self.systems = {system.key: system for system in systems}
        self.variants = {variant.key: variant for variant in variants}
        self._assembled: dict[object, Ruleset] = {}
        self.rulesets = [self.by_default(*keys) for keys in self.combinations()]

    def combinations(self) -> Iterator[tuple[str, ...]]:
        """Each system, alone and with each one or two variants that it allows."""
        for key in self.systems:
            own = [variant for variant in self.variants.values() if key in variant.systems]
            for chosen in (chosen for count in range(3) for chosen in combinations(own, count)):
                if not any(one.clash(other) for one, other in permutations(chosen, 2)):
                    yield (key, *(variant.key for variant in chosen))

    def by_default(self, system: str, *variants: str) -> Ruleset:
        """The rules of a system with these variants, and every ruling at its default."""
        blank = Campaign(id=0, name="-", system=system, variants=variants, channel=0, arbitrators=())
        return self.ruleset(blank)

    def ruleset(self, campaign: Campaign) -> Ruleset:
        """A campaign's rules, without its house rules."""
        if (key := (campaign.system, campaign.variants, *campaign.rulings.items())) not in self._assembled:
            system = self.systems[campaign.system]
            variants = [self.variants[k] for k in campaign.variants]
            name = ", ".join([system.name, *(variant.name for variant in variants)])
            self._assembled[key] = Ruleset(name, campaign).following(*system.rulebooks, *variants)
        return self._assembled[key]

    def read_variants(self, system: str, typed: Sequence[str]) -> tuple[str, ...]:
        known = list(self.variants.values())
        chosen = []
        for name in typed:
            variant = lookup(name, known) or next((v for v in known if fold(v.key) == fold(name)), None)
            if variant is None:
                raise unknown(name, (v.name for v in known), "variant")
            if system not in variant.systems:
                homes = listed((self.systems[key].name for key in variant.systems), "or")
                chosen_system = self.systems[system].name
                raise Refusal(f"{variant.name} is a variant of {homes}, and not of {chosen_system}.")
            if variant in chosen:
                raise Refusal(f"{variant.name} is named twice.")
            chosen.append(variant)
        for one, other in permutations(chosen, 2):
            if clash := one.clash(other):
                raise Refusal(f"{one.name} and {other.name} cannot be combined: {clash}.")
        return tuple(variant.key for variant in known if variant in chosen)
