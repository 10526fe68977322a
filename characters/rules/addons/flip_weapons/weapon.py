"""A flip weapon: its two faces, flipping from one to the other, and giving one to a character."""

from typing import Any, NamedTuple

from characters.rules.catalogue import Catalogue, give, name_picked
from characters.rules.combat.aiming import why_not_act
from characters.rules.events import ChangingOwner, CharacterEvent, emit
from characters.rules.items import DAMAGE_OPTIONS, Damage
from characters.rules.rows import Template
from characters.rules.scene import Play, Scene
from characters.rules.sheet import NAME, Character, Thing
from characters.rules.steps import Step
from sessions.engine.inputs import Choice, Choices, Flag, Input, Number, Option, Text
from sessions.engine.moves import By, move
from sessions.engine.refusals import Refusal
from sessions.engine.text import Labelled, same_name

WOUND_COUNT = Number("wounds", "Bleeding wounds", least=0, most=100)
# This is the only story cue that the app can detect in a fight.
KILL = "Kill a living person"

SLAYERS_ONLY = Flag("slayers-only", "Only Monster Slayers can flip a weapon")
SLAYER_TRACK = "monster-slayer"


class Trigger(Labelled):
    """What makes a weapon flip to its other face."""

    HIGHEST = "highest", "Maximum damage"
    LOWEST = "lowest", "Minimum damage"
    SNARE = "snare", "A disarm, tangle or trip"
    RIPOSTE = "riposte", "A riposte"
    LULLABY = "lullaby", "A listener's save"
    STORY = "story", "Something in the story"

    def must_be_up(self, scene: Scene, weapon: "FlipWeapon") -> str | None:
        """Guard a move that only a face with this trigger can make."""
        if weapon.up.trigger is not self:
            return f"{weapon.up.name} cannot do that."
        return weapon.why_not_flip(scene)


class Quirk(Labelled):
    """Something that a face does besides damage."""

    NONE = "none", "None"
    BLEEDS = "bleeds", "Its wounds bleed"
    DREAD = "dread", "Its gaze frightens"


class WeaponSide(NamedTuple):
    """One of a flip weapon's two faces."""

    name: str
    text: str
    damage: Damage
    trigger: Trigger
    cue: str  # Said as the face flips. For a story trigger, it is also the button's label.
    quirk: Quirk

    @property
    def flips_on(self) -> str:
        return (self.trigger is Trigger.STORY and self.cue) or self.trigger.label

    @property
    def flips_on_a_kill(self) -> bool:
        return same_name(self.flips_on, KILL)


class FlipWeapon(Thing, frozen=True, kw_only=True):
    """A weapon with a front and a back face, of which one is up at a time."""

    kind = "flip-weapon"
    flipped: bool = False
    wounds: int = 0  # How many wounds it has left bleeding on foes with no sheet.
    front_name: str = ""
    front_text: str = ""
    front_damage: Damage = Damage.ORDINARY
    front_trigger: Trigger = Trigger.HIGHEST
    front_cue: str = ""
    front_quirk: Quirk = Quirk.NONE
    back_name: str = ""
    back_text: str = ""
    back_damage: Damage = Damage.ORDINARY
    back_trigger: Trigger = Trigger.LOWEST
    back_cue: str = ""
    back_quirk: Quirk = Quirk.NONE

    def side(self, which: str) -> WeaponSide:
        return WeaponSide(*(getattr(self, f"{which}_{field}") for field in WeaponSide._fields))

    @property
    def showing(self) -> str:
        return "back" if self.flipped else "front"

    @property
    def up(self) -> WeaponSide:
        return self.side(self.showing)

    @property
    def down(self) -> WeaponSide:
        return self.side("front" if self.flipped else "back")

    def inputs(self, scene: Scene) -> list[Input]:
        wounds = [WOUND_COUNT] if self.wounds else []
        return [NAME, *wounds, *_side_inputs("front", "First"), *_side_inputs("back", "Second")]

    def check(self, scene: Scene) -> None:
        for which in ("front", "back"):
            side = self.side(which)
            needs_a_blow = side.trigger in (Trigger.HIGHEST, Trigger.LOWEST, Trigger.RIPOSTE)
            if needs_a_blow and side.damage is Damage.NONE:
                reason = f"{side.name} deals no damage, so that trigger could never fire."
                raise Refusal(reason, field=f"{which}_trigger")

    def why_not_flip(self, scene: Scene) -> str | None:
        if scene.option(SLAYERS_ONLY) and not scene.sheet_of(self).marked(Template, SLAYER_TRACK):
            return f"Only a Monster Slayer can flip {self.up.name}."
        return None

    def fire_trigger(self, play: Play, face: str) -> None:
        """Flip the weapon if that face is still up, so that one attack cannot flip it twice."""
        now = play.scene.find(self.key)
        if not (isinstance(now, FlipWeapon) and now.showing == face):
            return
        play.say(f"Trigger: {now.up.flips_on}")
        if now.up.cue and now.up.cue != now.up.flips_on:
            play.say(now.up.cue)
        now.flip(play)
        emit(play, Flipped(play.scene.sheet_of(self).character))

    def flip(self, play: Play) -> None:
        # Any waiting question was about the face that is going down.
        play.withdraw_prompts(self)
        play.set(self, f"{self.up.name} flips to {self.down.name}", flipped=not self.flipped)


def _side_inputs(which: str, label: str) -> list[Input]:
    triggers = [Option(trigger, trigger.label) for trigger in Trigger]
    quirks = [Option(quirk, quirk.label) for quirk in Quirk]
    cue_hint = "Said as it flips. For a story trigger, the words on its button."
    return [
        Text(f"{which}_name", f"{label} face", longest=30),
        Text(f"{which}_text", f"{label} face's text", longest=600, lines=2, required=False),
        Choice(f"{which}_damage", f"{label} face's damage", options=DAMAGE_OPTIONS),
        Choice(f"{which}_trigger", f"{label} face flips on", options=triggers),
        Text(f"{which}_cue", f"{label} face's cue", required=False, hint=cue_hint),
        Choice(f"{which}_quirk", f"{label} face's quirk", options=quirks),
    ]


WEAPONS = Catalogue.load(FlipWeapon(), __package__, "weapons.toml")


class Flipped(CharacterEvent):
    """One of the character's weapons has flipped."""


def on_changing_owner(play: Play, event: ChangingOwner) -> None:
    if isinstance(event.thing, FlipWeapon):
        play.withdraw_prompts(event.thing)


@move(
    "flip.story",
    "It happens",
    guards=[Trigger.STORY.must_be_up, why_not_act],
    search_label="Flip a weapon",
)
def story(play: Play, weapon: FlipWeapon) -> None:
    play.title = f"flips {weapon.up.name}"
    if weapon.up.quirk is Quirk.BLEEDS:
        play.add(weapon, "wounds", -weapon.wounds, label=WOUND_COUNT.label)
    weapon.fire_trigger(play, weapon.showing)


@move("flip.by-hand", "Flip by hand", by=By.GM, search_label="Flip a weapon")
def by_hand(play: Play, weapon: FlipWeapon) -> None:
    """Flip the weapon as a correction. No trigger fires, so nothing is recharged."""
    play.title = f"flips {weapon.up.name} by hand"
    weapon.flip(play)


def weapon_picker(scene: Scene) -> Choice:
    def note(row: FlipWeapon) -> str:
        return " ".join(f"{side.name}: {side.text}" for side in (row.up, row.down))

    return WEAPONS.picker(scene, "weapon", "Flip weapon", note=note)


@move(
    "flip.grant",
    "Give a flip weapon",
    by=By.GM,
    inputs=lambda scene, character: [weapon_picker(scene)],
)
def grant(play: Play, character: Character, **choices: Any) -> None:
    given = give(play, WEAPONS.checked(play.scene, choices, "weapon", character.key))
    play.title = f"comes by {given.name}"


class WeaponGift(Step):
    """The starting gift of a flip weapon."""

    id = "flip-weapon"
    title = "A flip weapon"
    hint = "Two weapons in one, and it chooses which."
    input_name = "weapon"

    def inputs(self, scene: Scene) -> list[Input]:
        return [weapon_picker(scene)]

    def can_roll(self, scene: Scene) -> bool:
        return bool(WEAPONS.rows_in(scene))

    def roll(self, play: Play) -> Choices:
        return {self.input_name: play.dice.pick(WEAPONS.rows_in(play.scene)).name}

    def check(self, scene: Scene, choices: Choices) -> None:
        WEAPONS.checked(scene, choices, self.input_name)

    def summary(self, scene: Scene, choices: Choices) -> str:
        return f"The flip weapon {name_picked(choices, self.input_name)}"

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        weapon = WEAPONS.picked(play.scene, choices, self.input_name)
        give(play, weapon, to=character.key, quietly=True)
