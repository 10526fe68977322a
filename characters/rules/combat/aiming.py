"""Who may act, whom they may aim at, and attacking each of those."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from characters.rules.attacks import BACKSTAB, Attack, Weapon
from characters.rules.combat.stages import strike
from characters.rules.events import Reacting, emit
from characters.rules.items import Item
from characters.rules.modules import Activity, Hindrance
from characters.rules.rows import Condition
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Nature, Row, Sheet
from characters.rules.vitality import is_out
from sessions.engine.inputs import Choice, Input, Option

ACTS = (Activity.ACTION, Activity.REACTION)


def hindrance(scene: Scene, sheet: Sheet, activity: Activity = Activity.ACTION) -> str | None:
    """Say why the character cannot do that now, if they cannot."""
    if activity in ACTS and (
        stopped := next((it for it in sheet.all(Condition) if it.helpless), None)
    ):
        return f"{sheet.name} cannot act: {stopped.name}."
    rules = (
        each.hindrances[activity] for each in scene.rules.modules if activity in each.hindrances
    )
    return next(filter(None, (rule(scene, sheet, activity) for rule in rules)), None)


def is_elsewhere(scene: Scene, sheet: Sheet) -> bool:
    return bool(hindrance(scene, sheet, Activity.BEING_HERE))


def hindered_if(test: Callable[[Scene, Sheet], object], state: str) -> Hindrance:
    """Make a hindrance from a test of the sheet. Its reason reads "Ash is <state>."."""
    return lambda scene, sheet, activity: (
        f"{sheet.name} is {state}." if test(scene, sheet) else None
    )


def elsewhere_if(is_away: Callable[[Sheet], object]) -> Hindrance:
    return hindered_if(lambda scene, sheet: is_away(sheet), "not here")


def can_act(scene: Scene, record: Character | Row) -> str | None:
    return hindrance(scene, scene.sheet_of(record))


def can_react(scene: Scene, record: Character | Row) -> str | None:
    return hindrance(scene, scene.sheet_of(record), Activity.REACTION)


def can_close_in(scene: Scene, record: Character | Row) -> str | None:
    """For an attack in melee, which is any but one with a ranged item."""
    is_ranged = isinstance(record, Item) and record.ranged
    return None if is_ranged else hindrance(scene, scene.sheet_of(record), Activity.MELEE)


def react(play: Play, sheet: Sheet) -> None:
    """Every reaction says so, for the add-ons that ration them."""
    emit(play, Reacting(sheet.character))


def within_reach(scene: Scene, sheet: Sheet) -> list[Sheet]:
    """The others in their fight, enemies first. Foes who are out are left alone."""
    others = [each for each in scene.fighters if each.key != sheet.key and sheet.is_fighting]
    standing = [each for each in others if not is_out(each)]
    return sorted(standing, key=lambda each: each.is_foe == sheet.is_foe)


def foes_within_reach(scene: Scene, sheet: Sheet) -> list[Sheet]:
    return [each for each in within_reach(scene, sheet) if each.is_foe]


def targets_input(
    scene: Scene, sheet: Sheet, label: str = "Targets", *, many: bool = True, required: bool = True
) -> list[Input]:
    """`targets`, as a list of keys, or nothing to ask if there is nobody to aim at."""
    options = [Option(each.key, each.name) for each in within_reach(scene, sheet)]
    most = len(options) if many else 1
    why_not = partial(why_not_aim_at, scene)
    asked = Choice("targets", label, options=options, most=most, required=required, why_not=why_not)
    return [asked] if options else []


def why_not_aim_at(scene: Scene, key: str) -> str | None:
    target = scene.sheets.get(key)
    if not (target and target.is_fighting):
        return f"{target.name if target else 'That foe'} has left the fight. Pick another target."
    if is_out(target):
        return f"{target.name} is already down. Pick another target."
    return None


def aim_inputs(scene: Scene, record: Character | Row, *, backstab: bool = True) -> Sequence[Input]:
    """Outside a fight there is no target, and the player gives its number instead."""
    sheet, ruleset = scene.sheet_of(record), scene.rules.ruleset
    aim = targets_input(scene, sheet) or filter(None, [ruleset.obstacle])
    asked: Sequence[Input] = [BACKSTAB] if backstab else []
    for module in scene.rules.modules:
        asked = module.aim(scene, sheet, asked)
    return [*aim, *asked]


def attacks_at(
    attacker: str, weapon: Weapon, targets: Sequence[str] = (), **how: Any
) -> list[Attack]:
    """One for each target or, with none, one that is only told."""
    asked = {name: how.pop(name) for name in list(how) if name not in Attack.__struct_fields__}
    return [Attack(attacker, weapon, target, asked=asked, **how) for target in targets or [""]]


def strike_each(play: Play, attacker: str, weapon: Weapon, **aim: Any) -> None:
    """Passing bodies come first, since the fall of whoever made them may take them away."""

    def is_lasting(attack: Attack) -> bool:
        victim = attack.victim(play.scene)
        return not victim or victim.character.nature is not Nature.PASSING

    for attack in sorted(attacks_at(attacker, weapon, **aim), key=is_lasting):
        strike(play, attack)
