"""This game's part of the sheet: attempts, talents, and talents still being earned."""

from dataclasses import replace

from characters.rules.basics.panels import card, sheet_panel
from characters.rules.rows import Trait
from characters.rules.rulesets.talent import moves
from characters.rules.rulesets.talent.numbers import ARCHERY, FIGHTING, KINDS, TALENT, TRAIT
from characters.rules.scene import Scene
from characters.rules.shared.rolls import EASIEST
from characters.rules.sheet import Sheet
from sessions.engine.calendar import DAY
from sessions.engine.panels import Card, Layout, Offer, Panel

_FOR_ATTACKS = {FIGHTING, ARCHERY, *KINDS}
_METHODS = {
    moves.Method.TAUGHT: ("a season with a teacher", moves.change_teacher, "Lost the teacher"),
    moves.Method.ALONE: ("three seasons alone", moves.change_teacher, "Found a teacher"),
    moves.Method.BUSH: ("in the bush, unaided", moves.take_aid, ""),
    moves.Method.SLAYING: ("armed foes slain", moves.slay, ""),
}


def callings(sheet: Sheet) -> list[str]:
    return [each.name for group in (TALENT, TRAIT) for each in sheet.marked(Trait, group)[:1]]


def attempts(scene: Scene, sheet: Sheet) -> Panel:
    traits = [*sheet.marked(Trait, TALENT), *sheet.marked(Trait, TRAIT)]
    who, untrained = sheet.character, moves.default_answers(scene, sheet.character)
    return sheet_panel(
        id="talent",
        title="Attempts",
        layout=Layout.FIGURES,
        note="Tap a name to roll 2d6",
        cards=[_rollable(scene, each) for each in traits if each.slug not in _FOR_ATTACKS],
        offers=[
            Offer(moves.attempt, who, "Without a talent", choices=untrained),
            Offer(moves.attempt, who, "Attempt something else", asks=True),
            Offer(moves.save, who, asks=True),
            Offer(moves.add_trait, who, asks=True),
        ],
    )


def weaponry(scene: Scene, sheet: Sheet) -> Panel:
    talents = [each for each in sheet.marked(Trait, TALENT) if each.slug in _FOR_ATTACKS]
    cards = [replace(card(each), more=[Offer(moves.use, each, asks=True)]) for each in talents]
    return Panel(id="weaponry", title="Talents at arms", cards=cards)


def progress(scene: Scene, sheet: Sheet) -> Panel:
    return Panel(
        id="earning",
        title="Earning talents",
        cards=[_pursuit_card(scene, each) for each in moves.pursuits(sheet)],
        offers=[
            Offer(moves.pursue, sheet.character, asks=True),
            Offer(moves.grant, sheet.character, asks=True),
            Offer(moves.LEVELS.award, sheet.character),
        ],
    )


def _rollable(scene: Scene, trait: Trait) -> Card:
    has = moves.default_answers(scene, trait)
    missing = [f"no {what}" for what, is_had in has.items() if not is_had]
    otherwise = {
        "No time" if has["time"] else "With time": {"time": not has["time"]},
        "No tools" if has["tools"] else "With tools": {"tools": not has["tools"]},
        "Under stress": {"stress": True},
    }
    return replace(
        card(trait, tag=", ".join(missing)),
        figure=EASIEST + len(missing),
        tap=Offer(moves.use, trait, choices=has),
        more=[
            *(Offer(moves.use, trait, k, choices=has | v) for k, v in otherwise.items()),
            Offer(moves.use, trait, "Answer for yourself", asks=True),
        ],
    )


def _pursuit_card(scene: Scene, pursuit: Trait) -> Card:
    method = moves.Method(pursuit.group)
    how, move, label = _METHODS[method]
    note = f"{pursuit.count} of {moves.KILLS} {how}"
    if pursuit.due_at is not None:
        done = moves.DURATIONS[method] - (pursuit.due_at - scene.table.minute)
        note = f"{done // DAY} of {moves.DURATIONS[method] // DAY} days: {how}"
    return replace(card(pursuit, note=note), offers=[Offer(move, pursuit, label)])
