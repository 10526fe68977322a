"""Writing a pack as TOML that a person would be glad to edit."""

from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.items import Item, Table

_WIDTH = 100
_LEADING = ("changes", "kind", "name", "id", "on")


def as_toml(content: Mapping[str, Any]) -> str:
    """Write plain values. Each row has a heading, and so has anything too long for one line."""
    document = tomlkit.document()
    for key, value in content.items():
        is_a_section = isinstance(value, dict) or _are_tables(value)
        document[key] = _under_headings(value) if is_a_section else _value(value)
    return tomlkit.dumps(document).strip("\n") + "\n"


def _are_tables(value: Any) -> bool:
    is_a_list = isinstance(value, list | tuple) and bool(value)
    return is_a_list and all(isinstance(each, dict) for each in value)


def _in_order(values: Mapping[str, Any]) -> list[tuple[str, Any]]:
    """Put first the keys that say what a thing is, and last those that hold lists."""

    def place(key: str) -> tuple[int, bool]:
        leading = _LEADING.index(key) if key in _LEADING else len(_LEADING)
        return leading, isinstance(values[key], list | tuple)

    return [(key, values[key]) for key in sorted(values, key=place)]


def _under_headings(value: Any) -> Item:
    if isinstance(value, dict):
        return _table(value)
    tables = tomlkit.aot()
    for each in value:
        tables.append(_table(each))
    return tables


def _table(values: Mapping[str, Any]) -> Table:
    table, headed = tomlkit.table(), {}
    for key, value in _in_order(values):
        inline = _value(value)
        is_long = len(f"{key} = {inline.as_string()}") > _WIDTH
        if is_long and _are_tables(value) and (key == "effects" or _has_a_long_one(value)):
            headed[key] = _under_headings(value)
        elif is_long and isinstance(value, list | tuple):
            table[key] = lines = tomlkit.array().multiline(True)
            lines.extend(map(_inline, value))
        else:
            table[key] = inline
    for key, each in headed.items():
        table[key] = each
    return table


def _has_a_long_one(tables: Any) -> bool:
    return any(len(_inline(each).as_string()) > _WIDTH - 5 for each in tables)


def _value(value: Any) -> Item:
    if not (isinstance(value, str) and "\n" in value):
        return _inline(value)
    # A line break straight after the opening quotes is not a part of the text.
    quoted = tomlkit.string(f"x{value}", multiline=True).as_string()
    return tomlkit.value(f'"""\n{quoted[4:]}')


def _inline(value: Any) -> Item:
    if isinstance(value, dict):
        pairs = (tomlkit.dumps({key: _inline(each)}).strip() for key, each in _in_order(value))
        return tomlkit.value(f"{{ {', '.join(pairs)} }}")
    if isinstance(value, list | tuple):
        return tomlkit.value(f"[{', '.join(_inline(each).as_string() for each in value)}]")
    if isinstance(value, str):
        is_literal = '"' in value and "'" not in value and value.isprintable()
        return tomlkit.string(str(value), literal=is_literal)
    plain: Item = tomlkit.item(value)
    return plain
