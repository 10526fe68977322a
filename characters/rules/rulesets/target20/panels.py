"""This game's part of the sheet."""

from dataclasses import replace

from characters.rules.basics.panels import card, sheet_panel, skills_panel
from characters.rules.rows import Skill, Stat, stat
from characters.rules.rulesets.target20 import moves
from characters.rules.rulesets.target20.numbers import EASIEST, USUAL, ranks, usual_stat
from characters.rules.scene import Scene
from characters.rules.sheet import Row, Sheet
from sessions.engine.moves import Move
from sessions.engine.panels import Card, Layout, Offer, Panel
from sessions.engine.records import Record
from sessions.engine.text import signed

_SAVES = {"con": "Fortitude", "dex": "Reflex", "wis": "Will"}


def stats(scene: Scene, sheet: Sheet) -> Panel:
    cards = [
        replace(
            _rollable(each, moves.roll_stat, each.score),
            more=[Offer(moves.roll_save, each, f"Save with {each.name}", asks=True)],
        )
        for each in sheet.all(Stat)
    ]
    note = f"Tap a name to roll at +{USUAL}"
    return sheet_panel(id="stats", title="Stats", layout=Layout.TILES, note=note, cards=cards)


def skills(scene: Scene, sheet: Sheet) -> Panel:
    by_name = sorted(sheet.all(Skill), key=lambda skill: skill.name.casefold())
    return skills_panel(
        note="Tap a number for harder or easier",
        cards=[_skill_card(sheet, skill) for skill in by_name],
        offers=[Offer(moves.add_skill, sheet.character, asks=True)],
    )


def saves(scene: Scene, sheet: Sheet) -> Panel:
    cards = [_save_card(each) for stat_id in _SAVES for each in sheet.marked(Stat, stat_id)]
    return sheet_panel(id="saves", title="Saves", layout=Layout.ROLLS, cards=cards)


def _rollable(row: Row, roll: Move, figure: int, **choices: str) -> Card:
    variants = {signed(each): {"circumstance": str(each)} for each in range(EASIEST + 1)}
    usual = variants.pop(signed(USUAL))
    tap = Offer(roll, row, f"Roll at {signed(USUAL)}", choices=choices | usual)
    return replace(card(row), figure=figure, tap=tap, variants=variants)


def _skill_card(sheet: Sheet, skill: Skill) -> Card:
    """Build a skill's card, whose figure is its usual stat plus its ranks."""
    stat_id = usual_stat(sheet, skill)
    usual, ranked = stat(sheet, stat_id), ranks(sheet, skill)
    total = usual.amount + ranked.total
    return replace(
        _rollable(skill, moves.roll_skill, total, stat=stat_id),
        sources=[usual.source, *ranked.sources],
        note=usual.label + (f" + {ranked.total}" if ranked.total else ""),
        text=f"{usual.label} {usual.amount} + {ranked} = {total}. {skill.text}",
        more=[Offer(moves.roll_skill, skill, "With another stat", asks=True)],
    )


def _save_card(row: Stat) -> Card:
    return Card(
        record=Record(key=f"save-{row.id}"),
        title=_SAVES[row.id],
        tag=f"{row.name} {row.score}",
        offers=[
            Offer(moves.roll_save, row, peril.label, choices={"against": name})
            for name, peril in moves.PERILS.items()
        ],
    )
