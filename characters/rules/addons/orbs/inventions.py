"""Inventions: the prototypes that come to an orbseeker with the third template."""

from typing import Any

from characters.rules.acting.using import on_use, use_inputs, why_not_use
from characters.rules.addons.orbs.orb import Orb
from characters.rules.addons.orbs.seekers import INVENTOR, templates_of
from characters.rules.catalogue import Catalogue, give
from characters.rules.scene import Play, Scene
from characters.rules.shared.rolls import Chance
from characters.rules.sheet import Character, Sheet, Thing
from sessions.engine.inputs import Flag, Input, Number
from sessions.engine.moves import By, move


class Invention(Thing, frozen=True, kw_only=True):
    kind = "invention"
    uses: int = 0
    broken: bool = False

    @property
    def is_in_force(self) -> bool:
        return not self.broken

    def inputs(self, scene: Scene) -> list[Input]:
        wear = [Number("uses", "Uses so far", least=0, most=99), Flag("broken", "Broken")]
        return [*super().inputs(scene), *(wear if self.key else [])]


ARCANA = Catalogue.load(Invention(), __package__, "arcana.toml")


def tinker_for_a_week(play: Play, sheet: Sheet, week_ends: int) -> None:
    """Roll for an invention. The chance in 20 is templates + awake orbs - working inventions."""
    awake = sum(
        orb.awake or (orb.wakes_at is not None and orb.wakes_at <= week_ends)
        for orb in sheet.all(Orb)
    )
    held = len(templates_of(sheet))
    arcana = ARCANA.rows_in(play.scene)
    if held < INVENTOR or not awake or not arcana:
        return
    odds = max(0, held + awake - sum(not each.broken for each in sheet.all(Invention)))
    idea = Chance(f"{sheet.name}'s tinkering", "an invention", "nothing", is_welcome=True)
    if idea.happens(play, odds, 20):
        invention = play.dice.pick(arcana)
        play.say(invention.name)
        give(play, invention, to=sheet.key)


def _must_work(scene: Scene, invention: Invention) -> str | None:
    return f"{invention.name} has stopped working." if invention.broken else None


@move(
    "orbs.invention.use",
    "Use",
    inputs=use_inputs,
    guards=[_must_work, why_not_use],
    sight=None,
    search_label="Use an invention",
)
def use(play: Play, invention: Invention, **choices: Any) -> None:
    """Use the invention. Its chance in 6 of then breaking is its uses, including this one."""
    play.title = f"uses {invention.name}"
    play.say(invention.text or "It is done")
    on_use(play, invention, choices)
    if not play.scene.find(invention.key):
        return
    uses = play.add(invention, "uses", 1, label="Uses").uses
    wear = Chance("wear", "it works, and then breaks", "it works, and holds")
    play.set(invention, f"{invention.name} is broken", broken=wear.happens(play, uses, 6))


@move(
    "orbs.invention.grant",
    "Give an invention",
    by=By.GM,
    inputs=lambda scene, character: [ARCANA.picker(scene, "invention", "Invention")],
)
def grant(play: Play, character: Character, **choices: Any) -> None:
    given = give(play, ARCANA.checked(play.scene, choices, "invention", character.key))
    play.title = f"comes by {given.name}"
