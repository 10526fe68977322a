"""Compiling a pack into a module, with its chapter of the reference."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace as with_changes
from typing import Any, TypeVar

from more_itertools import map_reduce
from msgspec.structs import asdict, replace

from characters.rules.catalogue import Catalogue
from characters.rules.chapters import Listing, Rule
from characters.rules.effects.sentences import sentence
from characters.rules.modules import AddOn, Module
from characters.rules.packs.lists import Entry, Fit
from characters.rules.packs.schema import Pack, id_from
from characters.rules.sheet import Row
from sessions.engine.rolls import Origin

M = TypeVar("M", bound=Module)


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


def addon_of(fit: Fit) -> AddOn:
    """Return a pack that is not a whole game as an add-on to the game that it was fitted to."""
    pack, built_in = fit.pack, fit.rules.module_ids
    plain = AddOn(
        id=pack.module_id,
        name=pack.name,
        summary=pack.summary,
        credit=pack.credit,
        rules=rules_of(pack),
        needs=[each for each in pack.needs if each in built_in and fit.rules.has(each)],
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


def _about(entries: Sequence[Entry]) -> str:
    added = sum(not each.replaces for each in entries)
    changed = ", ".join(each.replaces for each in entries if each.row and each.replaces)
    hidden = ", ".join(each.replaces for each in entries if not each.row)
    told = {"Added": added and f"{added:,}", "Changed": changed, "Hidden": hidden}
    return " ".join(f"{how} by this pack: {what}." for how, what in told.items() if what)


def _listing(catalogue: Catalogue[Any], titles: Mapping[str, str]) -> Listing[Any]:
    def does(row: Row) -> str:
        sentences = (sentence(each, titles) for each in row.effects or ())
        return " ".join(f"{each}." for each in sentences if each)

    def text(row: Row) -> str:
        pieces = (f"{each.name}: {each.text} {does(each)}".strip() for each in row.brings)
        return "\n\n".join(filter(None, [row.text, *pieces]))

    return Listing(catalogue, note=does, text=text)
