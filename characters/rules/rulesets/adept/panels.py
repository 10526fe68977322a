"""ADEPT's part of the sheet."""

import re
from dataclasses import replace

from characters.rules.derived import Derived, Modifier
from characters.rules.panels import card, training_card
from characters.rules.rows import Background, Feat, Skill, Stat
from characters.rules.rulesets.adept import moves
from characters.rules.rulesets.adept.numbers import rating
from characters.rules.scene import Scene
from characters.rules.sheet import Row, Sheet
from sessions.engine.moves import Move
from sessions.engine.panels import Card, Layout, Offer, Panel

QUICK_MODIFIERS = (-4, -3, -2, -1, 1, 2, 3, 4)


def stats(scene: Scene, sheet: Sheet) -> Panel:
    return Panel(
        id="stats",
        title="Stats",
        layout=Layout.TILES,
        note="Tap a name to roll 2d6",
        cards=[_rollable(stat, moves.roll_save, stat.score) for stat in sheet.all(Stat)],
    )


def skills(scene: Scene, sheet: Sheet) -> Panel:
    by_name = sorted(sheet.all(Skill), key=lambda skill: skill.name.casefold())
    return Panel(
        id="skills",
        title="Skills",
        layout=Layout.FIGURES,
        note="Tap a name to roll d20",
        cards=[_skill_card(sheet, skill) for skill in by_name],
        offers=[Offer(moves.add_skill, sheet.character, asks=True)],
    )


def backgrounds(scene: Scene, sheet: Sheet) -> Panel:
    return Panel(
        id="backgrounds",
        title="Backgrounds",
        cards=[training_card(sheet, row) for row in sheet.all(Background)],
        offers=[Offer(moves.add_background, sheet.character, asks=True)],
    )


def feats(scene: Scene, sheet: Sheet) -> Panel:
    return Panel(
        id="feats",
        title="Feats",
        empty="Each level that the GM awards brings a feat.",
        cards=[training_card(sheet, row) for row in sheet.all(Feat)],
        offers=[
            Offer(moves.award_level, sheet.character),
            Offer(moves.add_feat, sheet.character, asks=True),
        ],
    )


def _skill_card(sheet: Sheet, skill: Skill) -> Card:
    """The sheet gives stats by their initials, as the post does. The drawer spells them out."""
    rated = rating(sheet, skill)
    initials = {stat.name: stat.name[0] for stat in sheet.all(Stat)}
    brief = Derived(tuple(Modifier(initials.get(label, label), by) for label, by, _ in rated.parts))
    return replace(
        _rollable(skill, moves.roll_skill, rated.total),
        sources=rated.sources,
        note=re.sub(r"(?<=\w) (?=\d)", "\N{NO-BREAK SPACE}", str(brief)),
        text=f"{rated} = {rated.total}. {skill.text}",
    )


def _rollable(row: Row, roll: Move, figure: int) -> Card:
    return replace(
        card(row),
        figure=figure,
        tap=Offer(roll, row),
        quick=[
            Offer(roll, row, f"{by:+}".replace("-", "−"), choices={"modifier": by})
            for by in QUICK_MODIFIERS
        ],
        more=[Offer(roll, row, "Another modifier", asks=True)],
    )
