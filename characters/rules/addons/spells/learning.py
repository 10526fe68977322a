"""Learning spells, writing them, and their growth with use."""

from collections.abc import Sequence
from typing import Any

from characters.rules.addons.spells.spell import (
    CASTS_TO_MASTER,
    DICE,
    SPELLS,
    Effect,
    Measure,
    Spell,
    Unlock,
)
from characters.rules.basics.edits import BY_HAND
from characters.rules.basics.roster import is_a_person
from characters.rules.catalogue import Brewable, give
from characters.rules.homebrew.writing import adopt
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character
from sessions.engine.inputs import Choice, Input, Number, Option, Text
from sessions.engine.moves import By, move
from sessions.engine.rolls import Origin, Tone
from sessions.engine.text.typed import same_name

MOST_STEPS = 12
SPELL_LIST = Brewable(SPELLS, "Spells", "a spell")


def _learning(scene: Scene, character: Character) -> Sequence[Input]:
    return [SPELLS.picker(scene, "spell", "Spell", owner=character.key)]


@move("spells.learn", "Learn a spell", on=Character, inputs=_learning, guards=[is_a_person])
def learn(play: Play, character: Character, **choices: Any) -> None:
    play.title = "learns a spell"
    give(play, SPELLS.checked(play.scene, choices, "spell", character.key))


def _step_inputs(scene: Scene, spell: Spell) -> Sequence[Input]:
    measures = [Option(Measure.CASTS, "More casts"), Option(Measure.DUNGEONS, "Dungeons in all")]
    return [
        Number("after", "After", least=1, most=999, initial=10),
        Choice("measure", "Of what", options=measures, initial=Measure.CASTS, spread=True),
        Text("text", "What it unlocks", longest=300),
        *([] if spell.effect is Effect.NONE else [DICE]),
    ]


def _has_room(scene: Scene, spell: Spell) -> str | None:
    return f"A spell has {MOST_STEPS} steps at most." if len(spell.unlocks) >= MOST_STEPS else None


@move("spells.step.add", "Add a step", on=Spell, by=By.GM, inputs=_step_inputs, guards=[_has_room])
def add_step(
    play: Play, spell: Spell, *, after: int, measure: str, text: str, dice: str = ""
) -> None:
    step = Unlock(after=after, measure=Measure(measure), text=text, dice=dice)
    play.title = f"can take {spell.name} further"
    wording = f"After {step.price}: {text}"
    play.set(spell, wording, unlocks=(*spell.unlocks, step), origin=Origin.TABLE)


def _has_a_locked_step(scene: Scene, spell: Spell) -> str | None:
    return None if spell.next_unlock else f"{spell.name} has no step left to unlock."


@move("spells.step.remove", "Remove the last step", on=Spell, by=By.GM, guards=[_has_a_locked_step])
def remove_step(play: Play, spell: Spell) -> None:
    play.title = f"loses a step of {spell.name}"
    wording = f"Gone: {spell.unlocks[-1].text}"
    play.set(spell, wording, unlocks=spell.unlocks[:-1], origin=Origin.TABLE)


def _is_homemade(scene: Scene, spell: Spell) -> str | None:
    return None if spell.origin is Origin.TABLE else f"{spell.name} is as the list has it."


@move("spells.list", "Copy to the spell list", on=Spell, by=By.GM, guards=[_is_homemade])
def copy_to_the_list(play: Play, spell: Spell) -> None:
    """With its steps, and as it was before any use."""
    play.title = f"gives {spell.name} to the spell list"
    adopt(play, SPELL_LIST, spell, "text", "effect", "dice", "unlocks")


def _remembered(spell: Spell) -> list[Option]:
    kept = {"Dungeon": spell.dungeons, "Twist": tuple(spell.twists)}
    labels = [f"{kind}: {name}" for kind, names in kept.items() for name in names]
    return [Option(label, label) for label in labels]


def _has_a_past(scene: Scene, spell: Spell) -> str | None:
    return None if _remembered(spell) else f"{spell.name} has no dungeon or twist to forget."


@move(
    "spells.forget",
    "Forget a dungeon or twist",
    on=Spell,
    inputs=lambda scene, spell: [Choice("what", "Forget", options=_remembered(spell))],
    guards=[_has_a_past],
    button="Forget it",
)
def forget(play: Play, spell: Spell, *, what: str) -> None:
    play.title = BY_HAND
    dungeons = tuple(name for name in spell.dungeons if what != f"Dungeon: {name}")
    twists = {name: casts for name, casts in spell.twists.items() if what != f"Twist: {name}"}
    play.set(spell, f"{spell.name} forgets “{what}”", dungeons=dungeons, twists=twists)


def count_a_cast(play: Play, spell: Spell, *, dungeon: str, twist: str) -> None:
    play.add(spell, "casts", 1, label="Casts")
    spell = play.add(spell, "progress", 1)
    if dungeon and not any(same_name(dungeon, each) for each in spell.dungeons):
        wording = f"A new dungeon: {dungeon}, which makes {len(spell.dungeons) + 1}"
        spell = play.set(spell, wording, dungeons=(*spell.dungeons, dungeon))
    if twist and (casts := spell.twists.get(twist, 0) + 1) <= CASTS_TO_MASTER:
        told = "mastered" if casts == CASTS_TO_MASTER else f"{casts} of {CASTS_TO_MASTER} casts"
        spell = play.set(spell, f"{twist}: {told}", twists=spell.twists | {twist: casts})
    while (step := spell.next_unlock) and spell.toward(step) >= step.after:
        play.say(f"{spell.name} grows: {at_level(play.scene, spell, step.text)}", Tone.GOOD)
        spell = play.set(spell, "", unlocked=spell.unlocked + 1, progress=0)


def at_level(scene: Scene, spell: Spell, text: str) -> str:
    return text.replace("LVL", str(scene.sheet_of(spell).character.level))


MOVES = (learn, add_step, remove_step, forget, copy_to_the_list)
