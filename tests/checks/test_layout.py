"""The source stays in pieces that a newcomer can take in."""

import ast
from collections import Counter
from pathlib import Path

SOURCE = [path for name in ("bot", "rules") for path in (Path(__file__).parents[2] / name).rglob("*.py")]


def test_no_folder_has_more_than_fifteen_files():
    sizes = Counter(path.parent for path in SOURCE if not path.name.startswith("__"))
    assert {folder: size for folder, size in sizes.items() if size > 15} == {}


def test_no_class_has_more_than_twenty_fields():
    classes = (node for path in SOURCE for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    sizes = {
        node.name: sum(isinstance(statement, ast.AnnAssign) for statement in node.body)
        for node in classes
        if isinstance(node, ast.ClassDef)
    }
    assert {name: size for name, size in sizes.items() if size > 20} == {}


def test_a_line_makes_one_assignment_unless_it_unpacks():
    packed = [
        f"{path}:{node.lineno}"
        for path in (*SOURCE, *(Path(__file__).parents[2] / "cogs").glob("*.py"))
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Assign)
        and isinstance(node.targets[0], ast.Tuple)
        and isinstance(node.value, ast.Tuple)
        and not any(isinstance(part, ast.Starred) for part in node.value.elts)
    ]
    assert packed == []
