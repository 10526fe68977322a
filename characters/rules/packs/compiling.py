"""Compiling a pack into a module, with its chapter of the reference."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace as with_changes
from importlib.resources import files
from typing import Any, TypeVar

from more_itertools import map_reduce
from msgspec import to_builtins
from msgspec.structs import asdict, replace

from characters.rules.catalogue import Catalogue
from characters.rules.chapters import Listing, Rule
from characters.rules.effects.sentences import describe
from characters.rules.modules import AddOn, Module, Ruleset
from characters.rules.packs.faults import Fault
from characters.rules.packs.forms import ID, ORIGIN, has_an_id
from characters.rules.packs.games import OWN_LISTS, game_of
from characters.rules.packs.lists import Fit, ListChange
from characters.rules.packs.reading import read_pack
from characters.rules.packs.schema import MOST_ROWS, Pack, id_from
from characters.rules.packs.shapes import converted
from characters.rules.sheet import Row
from sessions.engine.rolls import Origin

M = TypeVar("M", bound=Module)

_BOOKKEEPING = {"key", "owner", "used", "pack", "slug", "effect"}


def rules_of(pack: Pack, *, is_built_in: bool = False) -> list[Rule]:
    """Return the rules that a pack's text gives, each with an id of its own."""
    rules: dict[str, Rule] = {}
    for each in pack.rules:
        own = Origin(pack.origin or Origin.OURS) if each.origin is Origin.PACK else each.origin
        rule = Rule(**asdict(each) | {"id": _free(each.id or id_from(each.name), rules)})
        rulings = tuple(replace(it, origin=Origin.PACK) for it in rule.rulings)
        as_added = replace(rule, origin=Origin.PACK, rulings=rulings)
        rules[rule.id] = replace(rule, origin=own) if is_built_in else as_added
    return list(rules.values())


def _free(wanted: str, taken: Collection[str]) -> str:
    stem = wanted or "rule"
    numbered = (f"{stem}-{number}" for number in range(2, len(taken) + 3))
    return next(each for each in (stem, *numbered) if each not in taken)


def built_in(ruleset_id: str) -> Ruleset:
    """Compile a game that comes with gmtools. Only the tests check it."""
    pack = read_pack(built_in_texts()[ruleset_id])
    return ruleset_of(pack, pack.id)


def built_in_texts() -> dict[str, str]:
    """Return the text of each game that comes as a pack, by its id."""
    found = sorted(files("characters.rules.rulesets").iterdir(), key=lambda each: each.name)
    packs = (each for each in found if each.name.endswith(".toml"))
    return {each.name.removesuffix(".toml"): each.read_text("utf-8") for each in packs}


def ruleset_of(pack: Pack, module_id: str) -> Ruleset:
    """Return a pack's game with its own lists. `with_lists` adds the pack's other rows."""
    assert pack.game, "Only a whole game is a ruleset."
    is_built_in = module_id != pack.module_id
    origin = Origin(pack.origin or Origin.OURS) if is_built_in else Origin.PACK
    ruleset = game_of(
        pack.game,
        module_id=module_id,
        name=pack.name,
        summary=pack.summary,
        credit=pack.credit,
        rules=rules_of(pack, is_built_in=is_built_in),
        lists=own_rows(pack, [], origin),
        origin=origin,
    )
    return with_changes(ruleset, includes=list(dict.fromkeys([*ruleset.includes, *pack.needs])))


def own_rows(pack: Pack, faults: list[Fault], origin: Origin = Origin.PACK) -> dict[str, list[Row]]:
    """Return the rows that a game is made from. Its `Fit` checks them against its forms."""
    lists: dict[str, list[Row]] = {}
    for key, blank in OWN_LISTS.items():
        rows = converted(pack.lists.get(key, []), list[dict[str, Any]], (key,), faults) or []
        made = (
            converted(_own_values(blank, written, origin), type(blank), (key, at), faults)
            for at, written in enumerate(rows[:MOST_ROWS])
        )
        lists[key] = [row for row in made if row]
    return lists


def _own_values(blank: Row, written: Mapping[str, Any], origin: Origin) -> dict[str, Any]:
    values: dict[str, Any] = to_builtins(blank)
    values |= {key: written[key] for key in written.keys() & values.keys() - _BOOKKEEPING}
    for key in ("name", "text"):
        values[key] = values[key].strip() if isinstance(values[key], str) else values[key]
    if has_an_id(blank):
        values["slug"] = str(written.get(ID) or id_from(str(values["name"])))
    return values | {ORIGIN: origin if origin is Origin.PACK else written.get(ORIGIN, origin)}


def addon_of(fit: Fit) -> AddOn:
    """Return a pack that is not a whole game as an add-on to the game that it was fitted to."""
    pack = fit.pack
    plain = AddOn(
        id=pack.module_id,
        name=pack.name,
        summary=pack.summary,
        credit=pack.credit,
        rules=rules_of(pack),
        needs=[each for each in pack.needs if fit.rules.has(each)],
    )
    return with_lists(plain, fit)


def with_lists(module: M, fit: Fit) -> M:
    """Add a pack's rows to its module, and to its chapter a section for each of their lists."""
    rules, content = {rule.id: rule for rule in module.rules}, dict(module.content)
    titles = fit.scene.titles | {it.row.mark: it.row.name for it in fit.entries if it.row}
    for entries in map_reduce(fit.entries, lambda each: each.brewable.key).values():
        brewable = entries[0].brewable
        rule_id, title = _free(id_from(brewable.title), rules), brewable.title
        rules[rule_id] = Rule(id=rule_id, name=title, text=_about(entries), origin=Origin.PACK)
        rows = [each.row for each in entries if each.row]
        listed = Catalogue(brewable.catalogue.blank, rows, f"{module.id}.{rule_id}.chapter")
        content[rule_id] = _listing(listed, titles)
    additions = [*module.additions, *(each.addition for each in fit.entries)]
    return with_changes(module, rules=list(rules.values()), content=content, additions=additions)


def _about(entries: Sequence[ListChange]) -> str:
    added = sum(not each.replaces for each in entries)
    changed = ", ".join(each.replaces for each in entries if each.row and each.replaces)
    hidden = ", ".join(each.replaces for each in entries if not each.row)
    told = {"Added": added and f"{added:,}", "Changed": changed, "Hidden": hidden}
    return " ".join(f"{how} by this pack: {what}." for how, what in told.items() if what)


def _listing(catalogue: Catalogue[Any], titles: Mapping[str, str]) -> Listing[Any]:
    def does(row: Row) -> str:
        return describe(row.effects or (), titles)

    def text(row: Row) -> str:
        pieces = (f"{each.name}: {each.text} {does(each)}".strip() for each in row.brings)
        return "\n\n".join(filter(None, [row.text, *pieces]))

    return Listing(catalogue, note=does, text=text)
