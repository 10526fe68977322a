"""The core names no ruleset or add-on. import-linter holds its imports, and these its strings."""

import ast
from pathlib import Path

import gmtools.rules.registry  # noqa: F401
from characters.rules.registry import ADDONS, RULESETS

ROOT = Path(__file__).parents[3]
SOURCE = [path for top in ("sessions", "characters") for path in (ROOT / top).rglob("*.py")]
OUTSIDE = {"addons", "rulesets", "shared", "registry.py", "models.py", "migrations"}


def nodes(path, kind):
    return [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, kind)]


def test_the_core_spells_no_id_of_a_ruleset_or_add_on():
    core = [path for path in SOURCE if not OUTSIDE & set(path.relative_to(ROOT).parts)]
    assert ROOT / "characters/rules/scene.py" in core
    named = [
        (path.name, node.value)
        for path in core
        for node in nodes(path, ast.Constant)
        if isinstance(node.value, str) and node.value.partition(".")[0] in ADDONS | RULESETS
    ]
    assert named == []


def test_no_rule_asks_for_an_add_on_by_its_id():
    asked = [
        (path.name, given.value)
        for path in [*SOURCE, *(ROOT / "gmtools").rglob("*.py")]
        for call in nodes(path, ast.Call)
        for given in call.args
        if getattr(call.func, "attr", "") == "has" and getattr(given, "value", None) in ADDONS
    ]
    assert asked == []
