"""Converting a file's values to their types. msgspec stops at one fault, and this finds all."""

import re
from collections.abc import Iterator, Mapping
from enum import Enum
from functools import lru_cache
from itertools import islice
from typing import Any

from msgspec import ValidationError, convert
from msgspec import inspect as types

from characters.rules.packs.faults import MOST_FAULTS, Fault, Path, cut, suggestion, unknown
from sessions.engine.refusals import Refusal

_SEQUENCES = (types.ListType, types.VarTupleType, types.TupleType, types.SetType)
# For each kind of TOML value: what a message calls it, and the types that it can become.
_KINDS: dict[type, tuple[str, tuple[type[types.Type], ...]]] = {
    str: ("text in quotes", (types.StrType, types.EnumType, types.LiteralType)),
    int: ("a whole number", (types.IntType, types.FloatType, types.LiteralType)),
    float: ("a number with a point", (types.FloatType,)),
    bool: ("true or false", (types.BoolType,)),
    list: ("a list in [ ]", _SEQUENCES),
    dict: ("keys and values in { }", (types.StructType, types.DictType)),
}


def converted(value: Any, kind: Any, path: Path, faults: list[Fault]) -> Any:
    """Return the value as that type. If it is not one, add its faults and return None."""
    try:
        return convert(value, kind)
    except ValidationError as error:
        found = list(islice(_faults_in(value, _type_info(kind), path), MOST_FAULTS + 1))
        faults += found or [_fault_of(error, path)]
        return None


_type_info = lru_cache(maxsize=256)(types.type_info)


def too_long(lists: Mapping[str, list[Any]], kind: Any) -> Iterator[Fault]:
    """Yield a fault for each list that is longer than its field of a struct allows."""
    struct = _type_info(kind)
    assert isinstance(struct, types.StructType), "Only a struct has fields."
    for field in struct.fields:
        for member in _members(field.type):
            if isinstance(member, types.CollectionType) and (rows := lists.get(field.name)):
                yield from _wrong_length(len(rows), member, "entries", (field.name,))


def _fault_of(error: ValidationError, path: Path) -> Fault:
    if isinstance(cause := error.__cause__, Refusal) and cause.field:
        return Fault((*path, cause.field), str(cause))
    return Fault(path, str(cause or error))


def _members(wanted: types.Type) -> list[types.Type]:
    match wanted:
        case types.Metadata():
            return _members(wanted.type)
        case types.UnionType():
            return [each for member in wanted.types for each in _members(member)]
    return [] if isinstance(wanted, types.NoneType) else [wanted]


def _faults_in(value: Any, wanted: types.Type, path: Path) -> Iterator[Fault]:
    members = _members(wanted)
    is_converted = isinstance(value, tuple)  # TOML gives lists.
    if is_converted or any(isinstance(each, types.AnyType) for each in members):
        return
    found, fitting = _KINDS.get(type(value), ("a date or time", ()))
    match [each for each in members if isinstance(each, fitting)]:
        case []:
            yield Fault(path, _wrong_type(value, found, members, path))
        case [types.StructType(), *_] as fits:
            structs = [each for each in fits if isinstance(each, types.StructType)]
            yield from _in_one_of(value, structs, path)
        case [types.DictType() as mapping, *_]:
            yield from _wrong_length(len(value), mapping, "keys", path)
            for key, each in value.items():
                yield from _faults_in(key, mapping.key_type, (*path, key))
                yield from _faults_in(each, mapping.value_type, (*path, key))
        case [types.TupleType(item_types=items), *_]:
            yield from _in_tuple(value, items, path)
        case [types.CollectionType() as several, *_]:
            yield from _wrong_length(len(value), several, "entries", path)
            for at, each in enumerate(value):
                yield from _faults_in(each, several.item_type, (*path, at))
        case [plain, *_]:
            yield from _in_plain(value, plain, path)


def _in_tuple(value: list[Any], items: tuple[types.Type, ...], path: Path) -> Iterator[Fault]:
    if len(value) != len(items):
        yield Fault(path, f"This takes {len(items)} values, and has {len(value):,}.")
    for at, (each, kind) in enumerate(zip(value, items, strict=False)):
        yield from _faults_in(each, kind, (*path, at))


def _wrong_type(value: Any, found: str, members: list[types.Type], path: Path) -> str:
    def name(member: types.Type) -> str:
        return next((words for words, fits in _KINDS.values() if isinstance(member, fits)), "")

    wanted = " or ".join(dict.fromkeys(map(name, members)))
    if isinstance(value, dict) and wanted == _KINDS[list][0]:
        heading = ".".join(cut(each) for each in path if isinstance(each, str))
        return f"This takes a list. Head each entry [[{heading}]], or put them all in [ ]."
    is_quoted = isinstance(value, str) and re.fullmatch(r"[+-]?\d+|true|false", value)
    return f"This takes {wanted}, not {found}." + (" Take the quotes off." if is_quoted else "")


def _wrong_length(
    length: int,
    wanted: types.StrType | types.CollectionType | types.DictType,
    unit: str,
    path: Path,
) -> Iterator[Fault]:
    if length < (least := wanted.min_length or 0):
        yield Fault(path, f"This takes at least {least} {unit}." if length else "This is empty.")
    if wanted.max_length is not None and length > wanted.max_length:
        yield Fault(path, f"This takes at most {wanted.max_length:,} {unit}, and has {length:,}.")


def _in_plain(value: Any, wanted: types.Type, path: Path) -> Iterator[Fault]:
    match wanted:
        case types.StrType(pattern=pattern):
            yield from _wrong_length(len(value), wanted, "characters", path)
            if pattern and not re.search(pattern, value):
                yield Fault(path, _unfit(value, pattern))
        case types.IntType(ge=least) if least is not None and value < least:
            yield Fault(path, f"This cannot be below {least:,}.")
        case types.IntType(le=most) if most is not None and value > most:
            yield Fault(path, f"This cannot be above {most:,}.")
        case types.EnumType() | types.LiteralType():
            known = wanted.values if isinstance(wanted, types.LiteralType) else list(wanted.cls)
            values = [each.value if isinstance(each, Enum) else each for each in known]
            if value not in values:
                # A choice that is only somewhat alike may mean the opposite, so all are listed.
                hint = suggestion(str(value), [str(each) for each in values], cutoff=0.75)
                yield Fault(path, f"“{cut(str(value))}” is not one of the choices.{hint}")


def _unfit(text: str, pattern: str) -> str:
    if not text.strip():
        return "This is empty."
    if "\n" in text:
        return "This takes one line."
    joiner = "underscores" if "_" in pattern else "hyphens"
    rule = f" It takes small letters, digits and {joiner}." if "[a-z" in pattern else ""
    return f"“{cut(text)}” does not fit here.{rule}"


def _in_one_of(
    value: Mapping[str, Any], structs: list[types.StructType], path: Path
) -> Iterator[Fault]:
    """Check a table against the struct that its tag, such as an effect's `kind`, names."""
    first, by_tag = structs[0], {str(each.tag): each for each in structs}
    if not (key := first.tag_field) or (key not in value and len(structs) == 1):
        yield from _in_struct(value, first, path)
    elif key not in value:
        yield Fault(path, f"This needs “{key}”.{suggestion('', by_tag)}")
    elif (tag := str(value[key])) in by_tag:
        yield from _in_struct(value, by_tag[tag], path)
    else:
        yield unknown((*path, key), key, tag, by_tag)


def _in_struct(value: Mapping[str, Any], struct: types.StructType, path: Path) -> Iterator[Fault]:
    try:
        convert(value, struct.cls)
    except ValidationError as error:
        has_inner = False
        for fault in _in_fields(value, struct, path):
            has_inner = True
            yield fault
        if not has_inner:
            yield _fault_of(error, path)


def _in_fields(value: Mapping[str, Any], struct: types.StructType, path: Path) -> Iterator[Fault]:
    fields = {each.encode_name: each for each in struct.fields}
    lacking, hints = [name for name in fields if name not in value], ""
    for key, each in value.items():
        if key in fields:
            yield from _faults_in(each, fields[key].type, (*path, key))
        elif key != struct.tag_field:
            yield (fault := unknown((*path, key), "key", key, lacking))
            hints += fault.message
    for name in lacking:
        if fields[name].required and f"mean “{name}”" not in hints:
            yield Fault(path, f"This needs “{name}”.")
