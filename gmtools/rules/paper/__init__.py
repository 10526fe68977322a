"""Playing on paper: spare characters to hand out, and the rules on one page."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from characters.rules.acting.house_rules import HOUSE_RULES, Who
from characters.rules.chapters import Rule, read_rules
from characters.rules.effects.sentences import describe
from characters.rules.modules import Module
from characters.rules.scene import Scene
from gmtools.rules.paper import spares
from sessions.engine.audience import Player
from sessions.engine.inputs import Choice, Input
from sessions.engine.moves import moves_in
from sessions.engine.panels import Area, Card, Offer, Panel, Screen

# About what three columns hold, in letters, at a size that can be read across a table.
MOST_LETTERS = 6_500


class SummaryPart(NamedTuple):
    """One module's share of the page that sums up the rules."""

    chapter: Module
    rules: Sequence[Rule]


def summary_parts(scene: Scene) -> list[SummaryPart]:
    """Return each module's rules. If they do not all fit, each add-on keeps only its first."""
    whole = [_part(chapter) for chapter in (scene.rules.ruleset, scene.rules.basics)]
    addons = [_part(addon) for addon in scene.rules.addons]
    if _length([*whole, *addons]) > MOST_LETTERS:
        addons = [SummaryPart(addon, rules[:1]) for addon, rules in addons]
    return [*whole, *addons]


def _part(chapter: Module) -> SummaryPart:
    return SummaryPart(chapter, [rule for rule in chapter.rules if rule.summarised])


def _length(parts: Iterable[SummaryPart]) -> int:
    rules = [rule for part in parts for rule in part.rules]
    return sum(len(rule.gist) + sum(map(len, map("".join, rule.table))) for rule in rules)


class WrittenRule(NamedTuple):
    """A house rule that the GM or a pack wrote, as the table reads it."""

    name: str
    text: str
    origin: str
    for_whom: str
    does: str  # Its effects, in words.


def written_rules(scene: Scene) -> list[WrittenRule]:
    return [
        WrittenRule(
            rule.name,
            rule.text,
            rule.origin.label,
            "Effect" if rule.applies_to is Who.CHARACTERS else f"For {rule.applies_to}",
            describe(scene.rules.effects_of(rule), scene.titles),
        )
        for rule in HOUSE_RULES.rows_in(scene)
    ]


def house_rules(scene: Scene) -> list[tuple[str, str]]:
    rules = scene.rules
    options = (each for it in rules.modules if it is not rules.basics for each in it.options)
    return [(option.label, _describe(option, scene.option(option))) for option in options]


def _describe(option: Input, value: Any) -> str:
    if isinstance(option, Choice):
        return next(each.label for each in option.options if each.value == value)
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _card(scene: Scene, gm: Player, spare: spares.Spare) -> Card:
    bring = Offer(spares.bring_in, spare, asks=True, is_main=True)
    if len(scene.players) <= 1:
        bring = Offer(spares.bring_in, spare, choices={"seat": gm.key}, is_main=True)
    note = spares.why_outdated(scene, spare) or ""
    offers = [bring, Offer(spares.discard, spare)]
    return Card(record=spare, title=spare.name, icon="user-round", note=note, offers=offers)


def spares_panel(scene: Scene, gm: Player) -> Panel:
    return Panel(
        id="spares",
        title="Spare characters",
        chapter="paper",
        empty="Roll up a few to hand out, or to have ready for a death.",
        cards=[_card(scene, gm, spare) for spare in spares.all_spares(scene)],
        offers=[Offer(spares.roll, scene.table, asks=True)],
    )


def page_counts(scene: Scene, gm: Player) -> dict[str, int]:
    """Count the pages that the Print screen offers."""
    return {"party": len(scene.party), "spares": len(spares.ready(scene))}


PAPER = Module(
    id="paper",
    name="On paper",
    summary="Printed sheets, a stack of spare characters, and the rules on one page.",
    credit="the gmtools project",
    rules=read_rules(__name__),
    moves=moves_in(spares),
    screens=[
        Screen(
            id="print", title="Print", area=Area.PREP, picture=page_counts, panels=[spares_panel]
        )
    ],
)
