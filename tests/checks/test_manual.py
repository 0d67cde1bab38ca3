"""The manual's links lead somewhere, and the commands that it names exist."""

import re
from pathlib import Path

from rules.core.ledger.upgrades import current_format
from tests.support.points_page import POINTS_PAGE, points_page

ROOT = Path(__file__).parents[2]
PAGES = {
    path: path.read_text(encoding="utf-8") for path in (*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md"))
}


def anchors(page):
    headings = re.findall(r"^#+ (.+)", PAGES[page], re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = []
    for page, text in PAGES.items():
        for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
            target = (page.parent / file).resolve() if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {file}#{anchor}")
    assert broken == []


def test_the_readme_lists_every_page():
    unlisted = [
        p.name for p in (ROOT / "docs").glob("*.md") if f"(docs/{p.name})" not in PAGES[ROOT / "README.md"]
    ]
    assert unlisted == []


async def test_every_command_that_is_named_exists(server):
    known = {command.qualified_name for command in server.env.bot.tree.walk_commands()}
    named = set(re.findall(r"`/([a-z-]+(?: [a-z-]+)?)[ `]", "\n".join(PAGES.values())))
    assert "privacy forget" in named
    assert named - known == set()


def test_both_services_come_back_after_a_reboot():
    """Docker starts a container with its daemon only under these two policies."""
    hosting = PAGES[ROOT / "docs" / "hosting.md"]
    assert set(re.findall(r"--restart (\S+)", hosting)) in ({"unless-stopped"}, {"always"})
    assert "systemctl enable" in hosting
    unit = ROOT / "docs" / "deploy" / "ascendancy.service"
    assert "WantedBy=multi-user.target" in unit.read_text(encoding="utf-8")


def test_the_example_of_an_export_has_todays_version():
    assert f'"version": {current_format()},' in PAGES[ROOT / "docs" / "imports.md"]


def test_the_page_of_points_is_current():
    assert PAGES[POINTS_PAGE] == points_page(), "run: make reference"
