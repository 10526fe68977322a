"""What anyone who holds an orb can do with it, and how the GM gives, places and moves orbs."""

from dataclasses import replace as with_changes
from typing import Any

from msgspec.structs import replace

from characters.rules.acting.using import on_use, use_inputs, why_not_use
from characters.rules.addons.orbs.attacks import release
from characters.rules.addons.orbs.orb import POWERS, Orb, awake_orbs, must_be_awake, must_be_held
from characters.rules.addons.orbs.powers import power_of
from characters.rules.basics.gear import other_people
from characters.rules.catalogue import give, require_room
from characters.rules.combat.aiming import why_not_act
from characters.rules.events import change_owner
from characters.rules.scene import Play, Scene
from characters.rules.shared.rolls import Chance
from characters.rules.sheet import Character
from sessions.engine.audience import Sight
from sessions.engine.calendar import WEEK, YEAR
from sessions.engine.inputs import Choice, Choices, Flag, Input, Option, Text, from_record
from sessions.engine.moves import By, move
from sessions.engine.records import Record, Table
from sessions.engine.refusals import Refusal

DRAGON_ORBS = 7
SLEEPS = (1, 6)  # The chance, as x in n, that an orb sleeps after it is invoked.
UNAWAKENED = "unawakened"
NOBODY = "nobody"

_DORMANCY = Chance("dormancy", "the orb falls dormant", "the orb stays awake")


def _power_inputs(scene: Scene, orb: Orb) -> list[Input]:
    return power_of(orb).inputs(scene, scene.sheet_of(orb))


@move(
    "orbs.invoke",
    "Invoke",
    inputs=lambda scene, orb: use_inputs(scene, orb, _power_inputs(scene, orb)),
    guards=[must_be_held, must_be_awake, why_not_act, why_not_use],
    sight=None,
    search_label="Invoke an orb",
)
def invoke(play: Play, orb: Orb, **choices: Any) -> None:
    play.title = f"invokes {orb.name}"
    own = {each.name: choices[each.name] for each in _power_inputs(play.scene, orb)}
    power_of(orb).effect(play, play.scene.sheet_of(orb), orb, **own)
    on_use(play, orb, choices)
    if play.scene.find(orb.key):
        _risk_dormancy(play, orb)


def _risk_dormancy(play: Play, orb: Orb) -> None:
    if _DORMANCY.happens(play, *SLEEPS):
        orb.put_to_sleep(play, minutes=WEEK)


def _free_inputs(scene: Scene, orb: Orb) -> list[Input]:
    return [
        Choice("prisoner", "Prisoner", options=[Option(name, name) for name in orb.prisoners]),
        Flag("invoking", "By invoking the orb", hint="Otherwise someone opens the vessel."),
    ]


def _must_hold_someone(scene: Scene, orb: Orb) -> str | None:
    return None if orb.prisoners else f"{orb.name} holds nobody."


@move(
    "orbs.free", "Free a prisoner", inputs=_free_inputs, guards=[must_be_held, _must_hold_someone]
)
def free(play: Play, orb: Orb, *, prisoner: str, invoking: bool) -> None:
    if invoking and (reason := must_be_awake(play.scene, orb)):
        raise Refusal(reason, field="invoking")
    play.title = f"frees {prisoner}"
    left = tuple(name for name in orb.prisoners if name != prisoner)
    play.set(orb, f"{prisoner} is free", prisoners=left)
    release(play, orb, prisoner)
    if invoking:
        _risk_dormancy(play, orb)


def _must_hold_seven_orbs(scene: Scene, character: Character) -> str | None:
    held = len(awake_orbs(scene.sheet_of(character)))
    return None if held >= DRAGON_ORBS else f"The dragon comes for seven awake orbs, not {held}."


@move(
    "orbs.dragon",
    "Summon the dragon",
    inputs=[Text("wish", "Your wish", longest=300, hint="Seven orbs scatter, and sleep a year.")],
    guards=[_must_hold_seven_orbs],
)
def summon_the_dragon(play: Play, character: Character, *, wish: str) -> None:
    play.title = "summons the eternal dragon"
    play.say(f"The wish: “{wish}”")
    for orb in awake_orbs(play.scene.sheet_of(character))[:DRAGON_ORBS]:
        orb.put_to_sleep(play, minutes=YEAR)
        change_owner(play, orb, None, "")
    play.say("The orbs are flung far across the world")


def _orb_inputs(scene: Scene, subject: Record) -> list[Input]:
    picker = POWERS.picker(scene, "orb", "Orb", note=lambda orb: orb.for_ruleset(scene).text)
    unawakened = Option(UNAWAKENED, "Unawakened", "Its power is rolled when it is first awakened.")
    return [
        with_changes(picker, options=[unawakened, *picker.options], initial=UNAWAKENED),
        Flag("awake", "Already awake", hint="Anyone can invoke an awake orb."),
    ]


def _chosen_orb(scene: Scene, choices: Choices, owner: str | None) -> Orb:
    if choices["orb"] != UNAWAKENED:
        chosen = POWERS.checked(scene, choices, "orb", owner).for_ruleset(scene)
        return replace(chosen, awake=choices["awake"])
    if choices["awake"]:
        raise Refusal("Choose a power for an orb that is already awake.", field="orb")
    require_room(scene, owner)
    return Orb(owner=owner)


@move("orbs.grant", "Give an orb", by=By.GM, inputs=_orb_inputs)
def grant(play: Play, character: Character, **choices: Any) -> None:
    given = give(play, _chosen_orb(play.scene, choices, character.key))
    play.title = f"comes by {given.name}"


@move("orbs.place", "Place an orb", by=By.GM, inputs=_orb_inputs, sight=Sight.GM)
def place(play: Play, table: Table, **choices: Any) -> None:
    orb = _chosen_orb(play.scene, choices, None)
    play.title = f"places {orb.name}"
    play.create(orb, f"{orb.name} is out in the world")


def _relocate_inputs(scene: Scene, orb: Orb) -> list[Input]:
    world = [Option(NOBODY, "Out in the world")] if orb.owner else []
    return [Choice("taker", "To", options=[*other_people(scene, orb), *world])]


@move("orbs.move", "Move", by=By.GM, inputs=_relocate_inputs, search_label="Move an orb")
def relocate(play: Play, orb: Orb, *, taker: str) -> None:
    """Move the orb. Unlike handing it over, this takes it even from a mad bearer."""
    owner = None if taker == NOBODY else taker
    require_room(play.scene, owner)
    play.title = f"loses {orb.name}" if orb.owner else "lets an orb be found"
    holder = play.scene.sheets[owner].name if owner else "Nobody"
    change_owner(play, orb, owner, f"{holder} now has {orb.name}")


def _direction_inputs(scene: Scene, orb: Orb) -> list[Input]:
    hint = "Where the call of other orbs comes from, such as “north, beyond the pass”."
    asked = Text("direction", "Direction", required=False, initial=orb.direction, hint=hint)
    return from_record([asked])


@move(
    "orbs.direction",
    "Give its call a direction",
    by=By.GM,
    inputs=_direction_inputs,
    guards=[must_be_held, must_be_awake],
)
def give_a_direction(play: Play, orb: Orb, *, direction: str) -> None:
    play.title = f"feels the call of {orb.name}"
    wording = f"It pulls: {direction}" if direction else "It pulls no way in particular"
    play.set(orb, wording, direction=direction)


def _must_be_unheld(scene: Scene, orb: Orb) -> str | None:
    return "Move it out into the world first." if orb.owner else None


@move(
    "orbs.destroy",
    "Remove from the campaign",
    by=By.GM,
    guards=[_must_be_unheld],
    sight=Sight.GM,
    caution="Remove this orb from the campaign?",
)
def destroy(play: Play, orb: Orb) -> None:
    play.title = f"removes {orb.name}"
    orb.end_madness(play)
    play.remove(orb, f"{orb.name} is gone")
