"""This game's part of the sheet, and of the dashboard."""

from dataclasses import replace

from characters.rules.basics.panels import card
from characters.rules.modifiers import Derived
from characters.rules.rows import Ability, Skill, Stat, Template
from characters.rules.rulesets.stew import (
    attacking,
    checks,
    fighters,
    golden_core,
    improvement,
    money,
    numbers,
    offers,
)
from characters.rules.rulesets.stew.content import NAMES
from characters.rules.rulesets.stew.techniques import shadows
from characters.rules.scene import Scene
from characters.rules.sheet import Row, Sheet
from sessions.engine.inputs import Choices
from sessions.engine.panels import Card, Layout, Offer, Panel
from sessions.engine.rolls import Tone
from sessions.engine.text.wording import counted

QUICK_OBSTACLES = range(1, 9)


def stats(scene: Scene, sheet: Sheet) -> Panel:
    """As figures, which a phone shows in their pairs. Six tiles are too narrow for these names."""
    rows = [stat for stat in sheet.all(Stat) if stat.id in numbers.PAIRED_WITH]
    return Panel(
        id="stats",
        title="Stats",
        layout=Layout.FIGURES,
        note="Tap a name to roll d20",
        cards=[
            _rollable(sheet, row, numbers.stat(sheet, row.id), {"stat": row.id}) for row in rows
        ],
    )


def skills(scene: Scene, sheet: Sheet) -> Panel:
    """Those with ranks come first, since most have none."""
    rows = sorted(sheet.all(Skill), key=lambda row: (numbers.ranks(sheet, row).total < 1, row.name))
    return Panel(
        id="skills",
        title="Skills",
        layout=Layout.FIGURES,
        note="Tap a name to roll d20",
        cards=[_skill_card(sheet, skill) for skill in rows],
        offers=[Offer(improvement.grant_season, sheet.character)],
    )


def fighter(scene: Scene, sheet: Sheet) -> Panel:
    character, pool = sheet.character, golden_core.pool_of(scene, sheet)
    qi = replace(
        card(pool),
        tag=f"{pool.count} of {pool.most}",
        tone=Tone.GOOD if pool.count else Tone.BAD,
        offers=[Offer(golden_core.meditate, character)],
    )
    return Panel(
        id="fighters",
        title="Fighting",
        empty="Beating a stronger foe earns a fighter template.",
        cards=[*([qi] if pool.most else []), *map(_template_card, fighters.templates(sheet))],
        offers=[
            Offer(fighters.brace, character),
            Offer(attacking.attack, character, asks=True),
            Offer(attacking.suffer, character, asks=True),
            Offer(fighters.award_template, character),
        ],
    )


def techniques(scene: Scene, sheet: Sheet) -> Panel:
    return Panel(
        id="techniques",
        title="Techniques",
        empty="Each fighter template from C onwards teaches one.",
        cards=[
            replace(card(each), offers=[replace(offers.use(scene, each), label=f"Use {each.name}")])
            for each in sheet.all(Ability)
        ],
        offers=[
            Offer(shadows.clasp, sheet.character, asks=True),
            Offer(shadows.keep, sheet.character, asks=True),
            Offer(fighters.learn, sheet.character, asks=True),
        ],
    )


def load(scene: Scene, sheet: Sheet) -> Panel:
    character, excess = sheet.character, numbers.excess(scene, sheet)
    carried = Card(
        record=character,
        title=f"Carrying {numbers.load(sheet)} of {numbers.capacity(scene, sheet)}",
        tag=f"−{excess} on each defense" if excess else "",
        tone=Tone.BAD,
        note="A bulky thing counts two, an orb one, and all your small things one.",
    )
    shopping = [Offer(money.buy, character, asks=True)]
    return Panel(id="load", title="Load", cards=[carried], offers=shopping)


def defenses(scene: Scene, sheet: Sheet) -> Panel:
    rows = [stat for stat in sheet.all(Stat) if stat.id in numbers.PAIRS]
    return Panel(
        id="defenses",
        title="Defenses",
        cards=[_defense_card(row, numbers.defense(scene, sheet, row.id)) for row in rows],
    )


def adventure(scene: Scene) -> Panel:
    return Panel(
        id="stew-improve",
        title="Improvement",
        empty="When an adventure ends, everyone may improve skills that they used.",
        offers=[Offer(improvement.end_adventure, scene.table)],
    )


def _skill_card(sheet: Sheet, skill: Skill) -> Card:
    """Its figure is the total with its usual stat, which is what a tap rolls against."""
    stat = numbers.usual_stat(skill)
    ranks = numbers.ranks(sheet, skill)
    total = numbers.stat(sheet, stat).plus(ranks.parts)
    rollable = _rollable(sheet, skill, total, {"stat": stat, "skill": skill.id})
    used = f" Used {counted(skill.uses, 'time')} this adventure." if skill.uses else ""
    note = NAMES[stat][:3] + (f"\N{NO-BREAK SPACE}{ranks.total:+}" if ranks.total else "")
    return replace(rollable, note=note, text=rollable.text + used)


def _rollable(sheet: Sheet, row: Row, total: Derived, how: Choices) -> Card:
    roll = Offer(checks.check, sheet.character, choices=how)
    return replace(
        card(row),
        figure=total.total,
        sources=total.sources,
        text=f"{total} = {total.total}. {row.text}" if len(total.parts) > 1 else row.text,
        tap=roll,
        variants={f"Over {over}": {"obstacle": over} for over in QUICK_OBSTACLES},
        more=[
            replace(roll, label="Another stat, skill or obstacle", asks=True),
            Offer(checks.oppose, sheet.character, asks=True, choices=how),
        ],
    )


def _defense_card(row: Stat, rating: Derived) -> Card:
    working = str(rating) if len(rating.parts) > 1 else ""
    return replace(card(row, note=working), tag=str(rating.total), sources=rating.sources)


def _template_card(template: Template) -> Card:
    return card(
        template, note=f"+1 {NAMES[template.stat]} · +{template.hp} HP" if template.stat else ""
    )
