"""A weapon with two faces, each with a trigger that turns it to the other."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from characters.rules.catalogue import Catalogue
from characters.rules.items import DAMAGE_OPTIONS, Damage
from characters.rules.scene import Scene
from characters.rules.sheet import NAME, Thing
from sessions.engine.inputs import Choice, Input, Number, Option, Text
from sessions.engine.refusals import Refusal
from sessions.engine.text.typed import same_name

MOST_WOUNDS = 100
# The one cue from the story that a fight can see coming.
KILL = "Kill a living person"


class Trigger(StrEnum):
    HIGHEST = "highest"
    LOWEST = "lowest"
    SNARE = "snare"
    RIPOSTE = "riposte"
    LULLABY = "lullaby"
    STORY = "story"

    @property
    def label(self) -> str:
        return {
            "highest": "Maximum damage",
            "lowest": "Minimum damage",
            "snare": "A disarm, tangle or trip",
            "riposte": "A riposte",
            "lullaby": "A listener's save",
            "story": "Something in the story",
        }[self]


class Quirk(StrEnum):
    NONE = "none"
    BLEEDS = "bleeds"
    DREAD = "dread"

    @property
    def label(self) -> str:
        return {"none": "None", "bleeds": "Its wounds bleed", "dread": "Its gaze frightens"}[self]


class Side(NamedTuple):
    """`cue` is said as the face flips. For a story trigger, it is what the button reads."""

    name: str
    text: str
    damage: Damage
    trigger: Trigger
    cue: str
    quirk: Quirk

    @property
    def flips_on(self) -> str:
        return (self.trigger is Trigger.STORY and self.cue) or self.trigger.label

    @property
    def flips_on_a_kill(self) -> bool:
        return same_name(self.flips_on, KILL)


class FlipWeapon(Thing, frozen=True, kw_only=True):
    """`wounds` counts those still bleeding that it has dealt to foes with no sheet."""

    kind = "flip-weapon"
    flipped: bool = False
    wounds: int = 0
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

    def side(self, which: str) -> Side:
        return Side(*(getattr(self, f"{which}_{field}") for field in Side._fields))

    @property
    def showing(self) -> str:
        return "back" if self.flipped else "front"

    @property
    def up(self) -> Side:
        return self.side(self.showing)

    @property
    def down(self) -> Side:
        return self.side("front" if self.flipped else "back")

    def inputs(self, scene: Scene) -> Sequence[Input]:
        wounds = (
            [Number("wounds", "Bleeding wounds", least=0, most=MOST_WOUNDS)] if self.wounds else []
        )
        return [NAME, *wounds, *_side_inputs("front", "First"), *_side_inputs("back", "Second")]

    def check(self, scene: Scene) -> None:
        for which in ("front", "back"):
            side = self.side(which)
            needs_a_blow = side.trigger in (Trigger.HIGHEST, Trigger.LOWEST, Trigger.RIPOSTE)
            if needs_a_blow and side.damage is Damage.NONE:
                reason = f"{side.name} deals no damage, so that trigger could never fire."
                raise Refusal(reason, field=f"{which}_trigger")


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


WEAPONS = Catalogue.load(FlipWeapon(), "characters.rules.addons.flip_weapons", "weapons.toml")


def weapon_picker(scene: Scene) -> Choice:
    return WEAPONS.picker(
        scene,
        "weapon",
        "Flip weapon",
        note=lambda row: " ".join(f"{side.name}: {side.text}" for side in (row.up, row.down)),
    )
