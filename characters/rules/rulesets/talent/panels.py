"""The sheet: attempts, talents, traits, and talents still being earned."""

from dataclasses import replace

from characters.rules.basics.panels import card
from characters.rules.rows import Trait
from characters.rules.rulesets.talent import attempting, earning
from characters.rules.rulesets.talent.content import ARCHERY, FIGHTING, TALENT, TRAIT
from characters.rules.rulesets.talent.earning import Way
from characters.rules.rulesets.talent.weapons import KINDS
from characters.rules.scene import Scene
from characters.rules.shared.attempts import EASIEST
from characters.rules.sheet import Sheet
from sessions.engine.calendar import DAY
from sessions.engine.panels import Card, Layout, Offer, Panel

_FOR_ATTACKS = {FIGHTING, ARCHERY, *KINDS}
_WAYS = {
    Way.TAUGHT: ("a season with a teacher", earning.change_teacher, "Lost the teacher"),
    Way.ALONE: ("three seasons alone", earning.change_teacher, "Found a teacher"),
    Way.BUSH: ("in the bush, unaided", earning.take_aid, ""),
    Way.SLAYING: ("armed foes slain", earning.slay, ""),
}


def attempts(scene: Scene, sheet: Sheet) -> Panel:
    knacks = [*sheet.marked(Trait, TALENT), *sheet.marked(Trait, TRAIT)]
    who, untrained = sheet.character, attempting.by_the_sheet(scene, sheet.character)
    return Panel(
        id="talent",
        title="Attempts",
        layout=Layout.FIGURES,
        note="Tap a name to roll 2d6",
        cards=[_rollable(scene, each) for each in knacks if each.slug not in _FOR_ATTACKS],
        offers=[
            Offer(attempting.attempt, who, "Without a talent", choices=untrained),
            Offer(attempting.attempt, who, "Attempt something else", asks=True),
            Offer(earning.add_trait, who, asks=True),
        ],
    )


def weaponry(scene: Scene, sheet: Sheet) -> Panel:
    def in_a_fight(talent: Trait) -> Card:
        return replace(card(talent), more=[Offer(attempting.use, talent, asks=True)])

    talents = [each for each in sheet.marked(Trait, TALENT) if each.slug in _FOR_ATTACKS]
    return Panel(id="weaponry", title="Talents at arms", cards=[in_a_fight(t) for t in talents])


def progress(scene: Scene, sheet: Sheet) -> Panel:
    return Panel(
        id="earning",
        title="Earning talents",
        cards=[_pursuit_card(scene, each) for each in earning.pursuits(sheet)],
        offers=[
            Offer(earning.pursue, sheet.character, asks=True),
            Offer(earning.grant, sheet.character, asks=True),
            Offer(earning.LEVELS.award, sheet.character),
        ],
    )


def _rollable(scene: Scene, knack: Trait) -> Card:
    has = attempting.by_the_sheet(scene, knack)
    missing = [f"no {what}" for what, is_had in has.items() if not is_had]
    otherwise = {
        "No time" if has["time"] else "With time": {"time": not has["time"]},
        "No tools" if has["tools"] else "With tools": {"tools": not has["tools"]},
        "Under stress": {"stress": True},
    }
    return replace(
        card(knack, note=", ".join(missing)),
        figure=EASIEST + len(missing),
        tap=Offer(attempting.use, knack, choices=has),
        more=[
            *(Offer(attempting.use, knack, k, choices=has | v) for k, v in otherwise.items()),
            Offer(attempting.use, knack, "Answer for yourself", asks=True),
        ],
    )


def _pursuit_card(scene: Scene, pursuit: Trait) -> Card:
    way = Way(pursuit.group)
    how, move, label = _WAYS[way]
    note = f"{pursuit.count} of {earning.KILLS} {how}"
    if pursuit.due_at is not None:
        done = earning.TAKES[way] - (pursuit.due_at - scene.table.minute)
        note = f"{done // DAY} of {earning.TAKES[way] // DAY} days: {how}"
    return replace(card(pursuit, note=note), offers=[Offer(move, pursuit, label)])
