"""Fighters: their qi dice, their templates, and the temporary bodies that techniques make."""

from collections.abc import Iterable
from itertools import count
from typing import Any

from msgspec.structs import replace

from characters.rules import pools
from characters.rules.basics.roster import must_be_a_person
from characters.rules.catalogue import Catalogue, give, require_room
from characters.rules.combat.aiming import why_not_act
from characters.rules.conditions import conditions_with, give_condition
from characters.rules.events import Advanced, emit
from characters.rules.rows import Ability, Condition, Place, Pool, Template, lettered_template
from characters.rules.rulesets.stew.numbers import DEFENSE_OPTIONS, TECHNIQUES
from characters.rules.scene import Play, Scene
from characters.rules.shared.rolls import qi, qi_working
from characters.rules.sheet import Character, Row, Sheet
from sessions.engine.dice import thrown_for
from sessions.engine.inputs import Choice, Input, Number, if_over
from sessions.engine.moves import By, move
from sessions.engine.rolls import Origin, Verdict

# The effects of the conditions that tie one body to another, whose key is their `source`.
SHADOW, FUSED = "shadow", "fused"

_BODY_MAKING_TECHNIQUES = ("many-shadows", "fusion")

QI = Pool(
    slug="qi",
    name="Qi dice",
    text="After a hit, you may throw these for damage. Each 6 drains one.",
    origin=Origin.POST,
    most=0,
)

TRACK = "fighter"  # The track of the fighter templates.
BRACED = "bronze-body"  # The effect of the condition that Bronze Body gives.
GOLDEN_CORE = 2  # How many templates it takes to have qi dice.
_ABILITIES = (
    "Bronze Body. Do nothing but resist, and an attack deals less by the defense that it beat.",
    "Golden Core. You have a qi die for each fighter template.",
    "You learn a technique.",
)


def tied_to(scene: Scene, sheet: Sheet, effect: str) -> list[Sheet]:
    """Return a fighter's shadows, or the two characters in a fusion."""
    return [
        other
        for other in scene.party
        if any(tie.source == sheet.key for tie in conditions_with(other, effect))
    ]


def original(scene: Scene, sheet: Sheet) -> Sheet:
    """Return the fighter whose shadow this is or, if it is no shadow, the sheet itself."""
    ties = conditions_with(sheet, SHADOW)
    return scene.sheets[ties[0].source if ties else sheet.key]


def is_fused(sheet: Sheet) -> bool:
    return bool(conditions_with(sheet, FUSED))


def techniques_to_copy(*sheets: Sheet) -> list[Ability]:
    """Return one of each technique that they know, except those that make another body."""
    known = (each for sheet in sheets for each in sheet.all(Ability))
    distinct = {each.slug or each.name: each for each in known}
    return [each for each in distinct.values() if each.slug not in _BODY_MAKING_TECHNIQUES]


def create_body(play: Play, body: Character, rows: Iterable[Row]) -> Character:
    body = play.create(body, "")
    for row in rows:
        give(play, row, to=body.key, quietly=True)
    return body


def best_initiative(*sheets: Sheet) -> int | None:
    """Return the highest of their initiatives, or None if none of them is in the fight."""
    return max((place.initiative for sheet in sheets for place in sheet.all(Place)), default=None)


def qi_pool(scene: Scene, sheet: Sheet) -> Pool:
    """Return the sheet's qi dice. A shadow has none of its own, and draws on its original's."""
    return next(iter(original(scene, sheet).marked(Pool, QI.slug)), QI)


def qi_left(scene: Scene, sheet: Sheet) -> int:
    return qi_pool(scene, sheet).count


def qi_dice(count: int) -> str:
    return f"{count} qi {'die' if count == 1 else 'dice'}"


def has_qi(scene: Scene, record: Character | Row) -> str | None:
    sheet = scene.sheet_of(record)
    return None if qi_left(scene, sheet) else f"{sheet.name} has no qi dice left."


def dice_input(scene: Scene, record: Character | Row, *, least: int = 1) -> Number:
    sheet = scene.sheet_of(record)
    left = qi_left(scene, sheet)
    most, hint = max(least, left), f"Up to {max(least, left)}."
    only = f"{sheet.name} has only {qi_dice(left)} left."
    why_not = if_over(most, has_qi(scene, record) or only)
    return Number(
        "dice", "Qi dice", least=least, most=most, initial=most, hint=hint, why_not=why_not
    )


def throw_qi(play: Play, sheet: Sheet, dice: int) -> Verdict:
    """Throw qi dice, and drain one for each reroll. The verdict's `throw` is the rules' [sum]."""
    with thrown_for(f"{sheet.name}'s qi dice, and one more for each 6"):
        verdict = qi(play.dice, dice=dice)
    thrown = f"{sheet.name} threw {qi_dice(dice)}"
    play.report(verdict, f"{thrown} and {qi_working(verdict)}", headline=f"{verdict.throw} qi")
    pools.add_to(play, original(play.scene, sheet).key, QI, -verdict.facts["rerolls"])
    return verdict


def refill_qi(play: Play, sheet: Sheet) -> None:
    pools.set_to(play, original(play.scene, sheet).key, QI, qi_pool(play.scene, sheet).most)


def _can_meditate(scene: Scene, character: Character) -> str | None:
    sheet = scene.sheet_of(character)
    pool = qi_pool(scene, sheet)
    if sheet.is_fighting:
        return "There is no time for that in a fight."
    return None if pool.count < pool.most else f"{sheet.name} has no qi dice to recover."


@move("stew.meditate", "Eat or meditate", guards=[_can_meditate])
def meditate(play: Play, character: Character) -> None:
    play.title = "gathers their qi"
    refill_qi(play, play.scene.sheet_of(character))


def templates(sheet: Sheet) -> list[Template]:
    return sheet.marked(Template, TRACK)


def nth_template(held: int) -> Template:
    """Return the next template for a fighter who holds this many."""
    return replace(lettered_template("Fighter", held, _ABILITIES), track=TRACK, bonus=0, hp=1)


def gain_template(play: Play, key: str, defense: str, *, quietly: bool = False) -> Template:
    held = [template.name for template in templates(play.scene.sheets[key])]
    lacking = next(each for each in map(nth_template, count()) if each.name not in held)
    template = give(play, replace(lacking, stat=defense), to=key, quietly=quietly)
    resize_qi(play, play.scene.sheets[key], len(held) + 1)
    return template


def resize_qi(play: Play, sheet: Sheet, held: int) -> None:
    """Fit the pool to the number of templates held. A die that it gains is ready to throw."""
    most = held if held >= GOLDEN_CORE else 0
    pools.add_to(play, sheet.key, QI, max(0, most - qi_pool(play.scene, sheet).most), most=most)


def _unlearned(sheet: Sheet) -> Catalogue[Ability]:
    known = {technique.slug for technique in sheet.all(Ability)}
    return TECHNIQUES.where(lambda technique: technique.slug not in known)


def _technique_inputs(scene: Scene, character: Character) -> list[Input]:
    unlearned = _unlearned(scene.sheet_of(character))
    return [unlearned.picker(scene, "technique", "Technique", owner=character.key)]


def _template_inputs(scene: Scene, character: Character) -> list[Input]:
    learns = len(templates(scene.sheet_of(character))) >= GOLDEN_CORE
    defense = Choice("defense", "Defense to raise", options=DEFENSE_OPTIONS)
    return [defense, *(_technique_inputs(scene, character) if learns else ())]


@move("stew.template.award", "Award a fighter template", by=By.GM, guards=[must_be_a_person])
def award_template(play: Play, character: Character) -> None:
    play.title = "has beaten a stronger foe"
    question = f"{character.name} has earned a fighter template."
    play.ask(question, take_template, character, seats=[character.seat])


@move(
    "stew.template.take", "Take the template", by=By.ANSWER, is_reward=True, inputs=_template_inputs
)
def take_template(play: Play, character: Character, *, defense: str, **technique: Any) -> None:
    require_room(play.scene, character.key)
    if technique:
        teach_technique.rule(play, character, **technique)
    play.title = f"is now {gain_template(play, character.key, defense).name}"
    emit(play, Advanced(play.current(character)))


@move(
    "stew.technique.add",
    "Teach a technique",
    by=By.GM,
    inputs=_technique_inputs,
    guards=[must_be_a_person],
)
def teach_technique(play: Play, character: Character, **choices: Any) -> None:
    given = give(play, TECHNIQUES.checked(play.scene, choices, "technique", character.key))
    play.title = f"learns {given.name}"


def _can_brace(scene: Scene, character: Character) -> str | None:
    sheet = scene.sheet_of(character)
    if not templates(sheet):
        return f"That takes {nth_template(0).name}."
    return f"{sheet.name} is already braced." if conditions_with(sheet, BRACED) else None


@move("stew.bronze-body", "Bronze Body", guards=[_can_brace, why_not_act])
def brace(play: Play, character: Character) -> None:
    play.title = "does nothing but resist"
    text = "Until you act or your next turn begins, an attack deals less by the defense it beat."
    braced = Condition(name=brace.label, text=text, origin=Origin.POST, effect=BRACED)
    give_condition(play, character.key, braced, rounds=1)
