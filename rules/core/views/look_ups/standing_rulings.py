"""The manual's rulings, for `/rule`. `make reference` copies them here from `docs/rulings.md`, their one source."""

import re
from collections.abc import Container
from importlib.resources import files

from rules.core.base.names import fold
from rules.core.base.tables import Article
from rules.core.base.text import command, first_few, quiet

MOST_SHOWN = 12
SHORTEST_SOUGHT = 4


def _plain(markdown: str) -> str:
    text = re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", " ".join(markdown.split()))
    return re.sub(r"\*\*|`", "", re.sub(r"`/([a-z -]+)`", lambda typed: command(typed[1]), text))


def _read(page: str) -> dict[str, list[str]]:
    """Each section's list of rulings. The table of settings is left out, as each `Ruling` describes itself."""
    sections = (section.partition("\n") for section in page.split("\n## ")[1:])
    bullets = {heading: re.findall(r"^- (.+(?:\n  .+)*)", body, re.M) for heading, _, body in sections}
    return {heading: list(map(_plain, rulings)) for heading, rulings in bullets.items() if rulings}


_SECTIONS = _read((files(__package__) / "data" / "rulings.md").read_text(encoding="utf-8"))
ARTICLES = {heading: Article(f"Rulings: {heading}", tuple(rulings)) for heading, rulings in _SECTIONS.items()}


def _words(text: str) -> str:
    return "".join(f" {fold(word)}" for word in re.findall(r"[^\W_]+", text))


_SEARCHED = [(heading, ruling, _words(ruling)) for heading, own in _SECTIONS.items() for ruling in own]


def rulings_about(typed: str, headings: Container[str]) -> list[str]:
    """The rulings under these headings that have the typed words in them, in the singular or the plural."""
    if len(sought := _words(typed).removesuffix("s")) < SHORTEST_SOUGHT:
        return []
    found = (
        (heading, ruling) for heading, ruling, words in _SEARCHED if sought in words and heading in headings
    )
    return first_few([f"{quiet(f'{heading}:')} {ruling}" for heading, ruling in found], MOST_SHOWN)
