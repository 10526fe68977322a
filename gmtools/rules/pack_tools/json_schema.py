"""The JSON Schema of a pack, for editors. It is made from the types that a pack is read with."""

from collections import defaultdict
from functools import cache
from importlib.resources import files
from typing import Any

from msgspec import json

from characters.rules.homebrew import lists_of
from characters.rules.packs.forms import CHANGES, RowForm
from characters.rules.packs.schema import MOST_ROWS, VERY_END, Sections
from characters.rules.registry import RULESETS, bare_rulebook
from characters.rules.scene import Scene

FILE = "pack.schema.json"
_WIDEST = {"minimum": min, "maximum": max, "maxLength": max}


@cache
def published() -> bytes:
    """Return the schema as `gmtools pack schema` last wrote it."""
    return files(__package__).joinpath(FILE).read_bytes()


def generated() -> bytes:
    """Return the schema. Where games' forms differ, a key takes whatever any of them takes."""
    forms = defaultdict(list)
    for rules in map(bare_rulebook, RULESETS):
        for brewable in lists_of(rules.ruleset, rules.addons):
            forms[brewable.key].append(RowForm.of(brewable, Scene(rules)))
    keys = [(at, *each) for at, alike in forms.items() for it in alike for each in it.types.items()]
    (top, *types), shared = json.schema_components([Sections, *(kind for *_, kind in keys)])
    rows: dict[str, dict[str, Any]] = defaultdict(dict)
    for (at, key, _), schema in zip(keys, types, strict=True):
        if key.endswith(("_stat", "_skill")):  # A pack may have ids of its own.
            schema = {"description": schema["description"], "type": "string"}
        rows[at][key] = _either(rows[at][key], schema) if key in rows[at] else schema
    pack = shared.pop(top["$ref"].rpartition("/")[2]) | {"title": "gmtools rule pack"}
    shared["Effects"] = rows[next(iter(rows))]["effects"]
    by_reference = {"effects": {"$ref": "#/$defs/Effects"}}
    for at, properties in rows.items():
        row = {
            "type": "object",
            "properties": properties | (by_reference if "effects" in properties else {}),
            "anyOf": [{"required": ["name"]}, {"required": [CHANGES]}],
            "additionalProperties": False,
        }
        about = f"{forms[at][0].brewable.title}: rows to add to that list, or changes to it."
        listed = {"description": about, "type": "array", "items": row, "maxItems": MOST_ROWS}
        pack["properties"][at] = listed
    whole = {"$schema": "https://json-schema.org/draft/2020-12/schema", **pack, "$defs": shared}
    # Some editors cannot look ahead in a pattern, and none of them needs to.
    portable = json.encode(whole).replace(json.encode(VERY_END).strip(b'"'), b"")
    return json.format(portable, indent=1) + b"\n"


def _either(first: dict[str, Any], second: dict[str, Any]) -> dict[str, Any]:
    if first == second or "enum" in first or "enum" in second:
        return _either_choice(first, second)
    limits = (key for key in _WIDEST if key in first and key in second)
    wider = {key: _WIDEST[key](first[key], second[key]) for key in limits}
    return first | wider if first.get("type") == second.get("type") else {"anyOf": [first, second]}


def _either_choice(first: dict[str, Any], second: dict[str, Any]) -> dict[str, Any]:
    if "enum" not in first or "enum" not in second:
        return second if "enum" in first else first
    return first | {"enum": list(dict.fromkeys([*first["enum"], *second["enum"]]))}
