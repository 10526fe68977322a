"""ADEPT's part of the sheet."""

import re
from dataclasses import replace
from functools import lru_cache

from characters.rules.basics.panels import rollable, sheet_panel, skills_panel
from characters.rules.modifiers import Modifier, Sum
from characters.rules.rows import Skill, Stat
from characters.rules.rulesets.adept.moves import add_skill, roll_save, roll_skill, skill_modifiers
from characters.rules.rulesets.adept.numbers import rating, skill_roll
from characters.rules.scene import Scene
from characters.rules.sheet import Sheet
from sessions.engine.panels import Card, Layout, Offer, Panel
from sessions.engine.running.rehearsals import UpcomingRoll


def stats(scene: Scene, sheet: Sheet) -> Panel:
    cards = [rollable(stat, roll_save, stat.score) for stat in sheet.all(Stat)]
    note = "Tap a name to roll 2d6"
    return sheet_panel(id="stats", title="Stats", layout=Layout.TILES, note=note, cards=cards)


def skills(scene: Scene, sheet: Sheet) -> Panel:
    by_name = sorted(sheet.all(Skill), key=lambda skill: skill.name.casefold())
    own_stats = tuple(sheet.all(Stat))

    def bonus(skill: Skill) -> int:
        return sum(each.amount for each in skill_modifiers(scene, sheet, skill))

    return skills_panel(
        note="Tap a name to roll d20",
        cards=[
            _skill_card(skill, rating(sheet, skill), bonus(skill), own_stats) for skill in by_name
        ],
        offers=[Offer(add_skill, sheet.character, asks=True)],
    )


@lru_cache(maxsize=2048)
def _skill_card(skill: Skill, rated: Sum, bonus: int, stats: tuple[Stat, ...]) -> Card:
    """Build a skill's card. Its note gives stats by their initials, and its text in full."""
    initials = {stat.name: stat.name[0] for stat in stats}
    brief = Sum(tuple(Modifier(initials.get(label, label), by) for label, by, _ in rated.parts))
    return replace(
        rollable(skill, roll_skill, rated.total),
        tap=Offer(
            roll_skill, skill, roll=UpcomingRoll(skill_roll, (("skill", rated.total + bonus),))
        ),
        sources=rated.sources,
        note=re.sub(r"(?<=\w) (?=\d)", "\N{NO-BREAK SPACE}", str(brief)),
        text=f"{rated} = {rated.total}. {skill.text}",
    )
