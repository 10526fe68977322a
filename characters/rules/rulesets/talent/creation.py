"""Making a character: two or three traits, and as many talents as the GM allows."""

from collections.abc import Sequence
from dataclasses import replace

from characters.rules.addons.rituals.cults import CULTS, INITIATE
from characters.rules.addons.rituals.ritual import RITUALS, Ritual
from characters.rules.catalogue import noted, require_on_offer, sample
from characters.rules.items import Item
from characters.rules.rows import NONE, Trait
from characters.rules.rulesets.talent.numbers import ARCHERY, TALENTS, TRAITS
from characters.rules.scene import Play, Scene
from characters.rules.shared.steps import GearStep, PickStep, RowsStep
from sessions.engine.inputs import Choice, Choices, Input, Number, Option
from sessions.engine.refusals import Refusal
from sessions.engine.text import same_name

STARTING_TALENTS = Number(
    "talent-starting-talents", "Talents that a new character has", least=1, most=6, initial=2
)


class TraitsStep(PickStep[Trait]):
    id = "traits"
    title = "Traits"
    hint = "Two or three things that you are, or are good at. One that fits counts as the talent."
    catalogue = TRAITS
    pickers = {"first": "First trait", "second": "Second trait", "third": "Third trait"}

    def picker(self, scene: Scene, name: str, label: str) -> Choice:
        picker = super().picker(scene, name, label)
        optional = replace(picker, options=[NONE, *picker.options], initial="", required=False)
        return optional if name == "third" else picker

    def check(self, scene: Scene, choices: Choices) -> None:
        traits = self.rows(scene, choices)
        for place, trait in enumerate(traits):
            if any(same_name(trait.name, other.name) for other in traits[:place]):
                raise Refusal(f"You have {trait.name} already.", field=list(self.pickers)[place])


def _talents(scene: Scene) -> dict[str, Trait]:
    paths = {f"Ritual: {cult.name}": cult for cult in CULTS.rows_in(scene)}
    return {talent.name: talent for talent in TALENTS.rows_in(scene)} | paths


class TalentsStep(RowsStep):
    id = "talents"
    title = "Talents"
    hint = "Any others must be earned, slowly or dangerously."

    def inputs(self, scene: Scene) -> list[Input]:
        options = [
            Option(name, name, noted(scene, it, it.text)) for name, it in _talents(scene).items()
        ]
        most = scene.option(STARTING_TALENTS)
        return [
            Choice("talents", f"Choose up to {most}", options=options, most=most, required=False)
        ]

    def roll(self, play: Play) -> Choices:
        names = sample(play.dice, _talents(play.scene), play.scene.option(STARTING_TALENTS))
        return self.rolled(play, {"talents": names})

    def check(self, scene: Scene, choices: Choices) -> None:
        require_on_offer(choices["talents"], _talents(scene), field="talents")

    def summary(self, scene: Scene, choices: Choices) -> str:
        return ", ".join(choices["talents"]) or "None yet"

    def rows(self, scene: Scene, choices: Choices) -> list[Trait | Ritual]:
        """Return the talents and, for each that is a cult's, the rituals on its path."""
        talents = [_talents(scene)[name] for name in choices["talents"]]
        cults = [talent.name for talent in talents if talent.group == INITIATE]
        rituals = RITUALS.rows_in(scene)
        return [*talents, *(it for it in rituals if any(same_name(it.cult, own) for own in cults))]


class TalentGearStep(GearStep):
    def weapons_to_roll(self, scene: Scene) -> Sequence[Item]:
        """Return the weapons that suit a chosen talent or, if none does, all of them."""
        listed, chosen = _talents(scene), self.earlier.get(TalentsStep.id, {}).get("talents", ())
        slugs = {listed[name].slug for name in chosen if name in listed}
        kinds = slugs | ({"bow"} if ARCHERY in slugs else set())
        weapons = super().weapons_to_roll(scene)
        return [weapon for weapon in weapons if weapon.effect in kinds] or weapons
