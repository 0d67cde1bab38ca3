"""The manual's page of points, from the rulebooks themselves."""

import ast
import sys
from collections import defaultdict
from pathlib import Path

from rules.catalogue import CATALOGUE
from rules.core.engine.points import Point

POINTS_PAGE = Path(__file__).parents[2] / "docs" / "points.md"
HEAD = """# Points

`make reference` writes this page from the source. A point is a place at which the rules can vary, and
[the architecture](architecture.md#points) has the kinds. Each is under the folder that declares it.
A system contributes with the gangs' books kept, as Results only, or both.
"""
COLUMNS = "| Point | Kind | In | Decides | Who contributes |\n|---|---|---|---|---|"
CONTRIBUTING = ("set", "add", "remove", "change", "on", "provides")


def _modules():
    for name, module in sorted(sys.modules.items()):
        if name.startswith("rules."):
            yield module, ast.parse(Path(module.__file__).read_text(encoding="utf-8"))


def _declared(module, tree):
    """The points that a file declares, and not those that it imports."""
    for statement in tree.body:
        if isinstance(statement, ast.Assign | ast.AnnAssign) and isinstance(statement.value, ast.Call):
            target = statement.target if isinstance(statement, ast.AnnAssign) else statement.targets[0]
            if isinstance(point := getattr(module, getattr(target, "id", ""), None), Point):
                yield target.id, point


def _changed_by_house_rules(module, tree):
    """A campaign's own rulebook is made afresh for it, so it is known here by its name in the source."""
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call) and node.args):
        method = call.func
        if getattr(method, "attr", "") in CONTRIBUTING and getattr(method.value, "id", "") == "house":
            found = module
            for name in ast.unparse(call.args[0]).split("."):
                found = getattr(found, name, None)
            yield found


def _contributors(modules):
    names = defaultdict(dict)
    for rulebook in dict.fromkeys(book for rules in CATALOGUE.rulesets for book in rules.rulebooks):
        name = rulebook.name.removesuffix(", with the gangs' books kept").removesuffix(", as Results only")
        for point in (*rulebook.values, *dict(rulebook.edits), *dict(rulebook.changes)):
            names[point][name] = None
    for module, tree in modules:
        for point in _changed_by_house_rules(module, tree):
            names[point]["House rules"] = None
    return names


def points_page():
    modules = list(_modules())
    contributors, folders = _contributors(modules), defaultdict(list)
    for module, tree in modules:
        folder, _, file = module.__name__.replace(".", "/").rpartition("/")
        for name, point in _declared(module, tree):
            given_by = "; ".join(contributors[point]) or "Nobody"
            about = point.about[0].upper() + point.about[1:]
            folders[folder].append(f"| `{name}` | {type(point).__name__} | `{file}` | {about} | {given_by} |")
    lines = [HEAD]
    for folder, rows in sorted(folders.items()):
        lines += [f"## {folder}", "", COLUMNS, *rows, ""]
    return "\n".join(lines)
