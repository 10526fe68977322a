"""Making a save, and coming by the regrets that spoil one."""

from collections.abc import Sequence
from typing import Any

from characters.rules.attacks import MODIFIER
from characters.rules.catalogue import give
from characters.rules.modifiers import Derived, Modifier, Target
from characters.rules.rows import NONE, Stat, Trait, foe_number, stat
from characters.rules.rulesets.gloghack import rolls
from characters.rules.rulesets.gloghack.content import ATTACK_BONUS, REGRET, REGRETS, SAVES
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from sessions.engine.audience import GM_ONLY
from sessions.engine.inputs import Choice, Input, Option
from sessions.engine.moves import By, move

SAVE_OPTIONS = [Option(save.id, save.name) for save in SAVES.rows]


def number(sheet: Sheet, name: str) -> Derived:
    """A save or the attack bonus, of a character or a foe."""
    return Derived(foe_number(sheet, name, name.title()) or (stat(sheet, name),))


def target(scene: Scene, sheet: Sheet, save_id: str) -> Derived:
    return number(sheet, save_id).plus(scene.modifiers(sheet, Target.SAVE))


def _inputs(scene: Scene, save: Stat) -> Sequence[Input]:
    regrets = [Option(each.key, each.name) for each in scene.sheet_of(save).marked(Trait, REGRET)]
    return [MODIFIER, Choice(REGRET, "Regret", options=[NONE, *regrets], required=False)]


def _is_a_save(scene: Scene, row: Stat) -> str | None:
    return f"{row.name} is not a save." if row.id == ATTACK_BONUS.id else None


@move(
    "gloghack.save",
    "Roll",
    on=Stat,
    inputs=_inputs,
    guards=[_is_a_save],
    sight=None,
    search_label="Save",
)
def roll_save(play: Play, save: Stat, *, modifier: int, regret: str) -> None:
    needed = target(play.scene, play.scene.sheet_of(save), save.id).plus([Modifier("", modifier)])
    play.title = f"saves with {save.name}"
    if isinstance(regretted := play.scene.find(regret), Trait):
        play.say(f"A regret bears on it: {regretted.name}")
    verdict = rolls.save(play.dice, target=needed.total, regret=bool(regret), bonus=0)
    play.report(verdict, f"{verdict.against(needed.spelt_out)}: {verdict.outcome.id}")


def _is_a_foe(scene: Scene, character: Character) -> str | None:
    return None if character.is_foe else f"{character.name} saves from their own sheet."


@move(
    "gloghack.foe-save",
    "It saves",
    on=Character,
    by=By.GM,
    inputs=[Choice("save", "Save", options=SAVE_OPTIONS, initial="trick", spread=True), MODIFIER],
    guards=[_is_a_foe],
    sight=None,
    button="Roll",
    search_label="Save",
    allows_foes=True,
)
def foe_saves(play: Play, foe: Character, *, save: str, modifier: int) -> None:
    needed = target(play.scene, play.scene.sheet_of(foe), save).plus([Modifier("", modifier)])
    play.title = f"saves with {save.title()}"
    verdict = rolls.save(play.dice, target=needed.total, regret=False, bonus=0)
    told = f"{verdict.against(needed.spelt_out)}: {verdict.outcome.id}"
    if foe.is_hidden:
        play.report(verdict, told, unwelcome=True, to=GM_ONLY, public=verdict.outcome.label)
    else:
        play.report(verdict, told, unwelcome=True)


@move(
    "gloghack.regret",
    "Add a regret",
    on=Character,
    inputs=lambda scene, character: [REGRETS.picker(scene, REGRET, "Regret", owner=character.key)],
)
def add_regret(play: Play, character: Character, **choices: Any) -> None:
    play.title = "has something new to regret"
    give(play, REGRETS.checked(play.scene, choices, REGRET, character.key))


MOVES = (roll_save, foe_saves, add_regret)
