"""What failing a group roll costs: damage, a condition or both, given once to each who failed."""

from collections.abc import Sequence

from msgspec.structs import replace

from characters.rules.attacks import Weapon
from characters.rules.basics.edits import CONDITIONS
from characters.rules.catalogue import noted, require_room
from characters.rules.combat.damage import throw_damage
from characters.rules.combat.stages import harm
from characters.rules.conditions import give_condition
from characters.rules.items import as_damage
from characters.rules.rows import NONE, Condition
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Sheet
from gmtools.rules.requests.records import GroupRoll, Standing, set_result
from sessions.engine.dice import thrown_for
from sessions.engine.inputs import Choice, Input, Option, Text, with_initial
from sessions.engine.moves import By, move
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Tone
from sessions.engine.text import same_name

_DAMAGE = Text(
    "damage",
    "Damage",
    longest=40,
    required=False,
    private=True,
    hint="Dice or a number, like 2d6 or 3.",
    check=as_damage,
)


def stake_inputs(scene: Scene) -> list[Input]:
    """Return the inputs for damage, in a game that has HP, and for a condition."""
    listed = CONDITIONS.rows_in(scene)
    options = [NONE, *(Option(it.name, it.name, noted(scene, it, it.text)) for it in listed)]
    condition = Choice(
        "condition",
        "Condition",
        options=options,
        initial="",
        required=False,
        private=True,
        spread=True,
        shown=12,
    )
    return [_DAMAGE, condition] if scene.rules.shows_hp else [condition]


def _stakes(scene: Scene, group: GroupRoll) -> tuple[str, Condition | None]:
    """Return the damage and the condition, leaving out what the campaign no longer has."""
    damage = group.damage if scene.rules.shows_hp else ""
    return damage, CONDITIONS.by_name(scene).get(group.condition)


def _in_words(damage: str, condition: Condition | None) -> str:
    parts = (damage and f"{damage} damage", condition.name if condition else "")
    return " and ".join(filter(None, parts))


def describe_stakes(scene: Scene, group: GroupRoll) -> str:
    """Return what failing costs, as in "2d6 damage and Prone", or "" if that was never named."""
    return _in_words(*_stakes(scene, group))


def _has_stakes(scene: Scene, group: GroupRoll) -> str | None:
    return None if describe_stakes(scene, group) else "Name the damage or a condition first."


def _has_failures(scene: Scene, group: GroupRoll) -> str | None:
    return None if group.who(scene, Standing.FAILED) else "Nobody who failed is left."


@move(
    "request.apply",
    "Apply to all who failed",
    by=By.GM,
    guards=[_has_stakes, _has_failures],
    search_label="Cost of a failed roll",
)
def apply(play: Play, group: GroupRoll) -> None:
    _inflict(play, group, group.who(play.scene, Standing.FAILED))


def _can_suffer(scene: Scene, group: GroupRoll) -> list[Sheet]:
    return group.who(scene, Standing.FAILED, Standing.MIXED, Standing.PASSED)


def _choose_inputs(scene: Scene, group: GroupRoll) -> list[Input]:
    who = [
        Option(sheet.key, f"{sheet.name} ({group.standing(scene, sheet)})")
        for sheet in _can_suffer(scene, group)
    ]
    failed = [sheet.key for sheet in group.who(scene, Standing.FAILED)]
    damage, condition = _stakes(scene, group)
    named = {"damage": damage, "condition": condition.name if condition else ""}
    return [
        *with_initial(stake_inputs(scene), named),
        Choice("who", "To whom", options=who, most=len(who), initial=failed),
    ]


def _has_results(scene: Scene, group: GroupRoll) -> str | None:
    return None if _can_suffer(scene, group) else "Nobody who has rolled is left."


@move(
    "request.choose-cost",
    "What it costs them",
    by=By.GM,
    inputs=_choose_inputs,
    guards=[_has_results],
    button="Apply",
    search_label=apply.search_label,
)
def choose_cost(
    play: Play, group: GroupRoll, *, who: list[str], condition: str, damage: str = ""
) -> None:
    """Apply any damage or condition. If none was named, it is kept for those who fail later."""
    if not (damage or condition):
        what = "the damage or a condition" if play.scene.rules.shows_hp else "a condition"
        raise Refusal(f"Name {what}.")
    chosen = replace(group, damage=damage and as_damage(damage), condition=condition)
    failed = {sheet.key for sheet in group.who(play.scene, Standing.FAILED)}
    if not describe_stakes(play.scene, group) and failed & set(who):
        play.set(group, "", damage=chosen.damage, condition=condition)
    _inflict(play, chosen, [play.scene.sheets[key] for key in who])


def _inflict(play: Play, group: GroupRoll, sheets: Sequence[Sheet]) -> None:
    """Roll the damage once, and give it and the condition to each of them."""
    dice, condition = _stakes(play.scene, group)
    for sheet in sheets if condition else ():
        require_room(play.scene, sheet.key)
    amount = 0
    if dice:
        with thrown_for("Damage"):
            amount, _ = throw_damage(play, Weapon(group.name, dice=dice))
    suffered = _in_words(dice and str(amount), condition)
    play.say(f"{', '.join(sheet.name for sheet in sheets)}: {suffered}", Tone.BAD)
    for sheet in sheets:
        set_result(play, group, sheet.key, replace(group.results[sheet.key], suffered=suffered))
        if condition and _is_in_play(play, sheet) and not _has(sheet, condition):
            give_condition(play, sheet.key, condition)
        if amount and _is_in_play(play, sheet):
            harm(play, play.current(sheet.character), amount, "Damage")
    play.title = f"applies the cost of {group.name}"


def _is_in_play(play: Play, sheet: Sheet) -> bool:
    """Return whether they are still there: harm to one body can take another out of play."""
    return any(each.key == sheet.key for each in play.scene.party)


def _has(sheet: Sheet, condition: Condition) -> bool:
    return any(same_name(each.name, condition.name) for each in sheet.all(Condition))
