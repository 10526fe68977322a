"""The one-page summary of a campaign's rules."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from characters.rules.basics import BASICS
from characters.rules.chapters import Rule
from characters.rules.modules import Module
from characters.rules.scene import Scene
from sessions.engine.inputs import Choice, Input

# About what three columns hold, in letters, at a size that can be read across a table.
MOST_LETTERS = 6_500


class SummaryPart(NamedTuple):
    chapter: Module
    rules: Sequence[Rule]


def parts(scene: Scene) -> list[SummaryPart]:
    """Return each module's rules. If they do not all fit, each add-on keeps only its first."""
    whole = [_part(chapter) for chapter in (scene.rules.ruleset, BASICS)]
    addons = [_part(addon) for addon in scene.rules.addons]
    if _length([*whole, *addons]) > MOST_LETTERS:
        addons = [SummaryPart(addon, rules[:1]) for addon, rules in addons]
    return [*whole, *addons]


def _part(chapter: Module) -> SummaryPart:
    return SummaryPart(chapter, [rule for rule in chapter.rules if rule.summarised])


def _length(parts: Iterable[SummaryPart]) -> int:
    rules = [rule for part in parts for rule in part.rules]
    return sum(len(rule.gist) + sum(map(len, map("".join, rule.table))) for rule in rules)


def house_rules(scene: Scene) -> list[tuple[str, str]]:
    options = (each for it in scene.rules.modules if it is not BASICS for each in it.options)
    return [(option.label, _describe(option, scene.option(option))) for option in options]


def _describe(option: Input, value: Any) -> str:
    if isinstance(option, Choice):
        return next(each.label for each in option.options if each.value == value)
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)
