"""The spells that a new wizard or cleric knows."""

from characters.rules.addons.spells.casting import with_level
from characters.rules.addons.spells.spell import SPELLS, Spell, SpellEffect
from characters.rules.catalogue import noted, require_on_offer, sample
from characters.rules.creation.classes import Class, ClassStep, chosen_class
from characters.rules.scene import Play, Scene
from characters.rules.shared.steps import RowsStep
from sessions.engine.inputs import Choice, Choices, Input, Option
from sessions.engine.text import budgeted

STARTING_SPELLS = 2

# What the first of a caster's rolled spells does, so that they can always do their job.
_FIRST_EFFECT = {Class.WIZARD: SpellEffect.DAMAGE, Class.CLERIC: SpellEffect.HEALING}


class SpellsStep(RowsStep):
    id = "spells"
    title = "Spells"
    hint = f"You know {STARTING_SPELLS} to begin with, and each grows as you cast it."
    follows = (ClassStep.id,)
    is_optional = True

    def first_effect(self, scene: Scene) -> SpellEffect | None:
        chosen = chosen_class(scene, self.earlier)
        return _FIRST_EFFECT.get(chosen.kind_of) if chosen and chosen.kind_of else None

    def is_asked(self, scene: Scene) -> bool:
        has_classes = ClassStep().is_asked(scene)
        return bool(has_classes and self.first_effect(scene) and SPELLS.rows_in(scene))

    def inputs(self, scene: Scene) -> list[Input]:
        options = [
            Option(it.name, it.name, noted(scene, it, _note(it))) for it in SPELLS.rows_in(scene)
        ]
        label = f"Choose up to {STARTING_SPELLS}"
        return [Choice("spells", label, options=options, most=STARTING_SPELLS, required=False)]

    def roll(self, play: Play) -> Choices:
        spells = SPELLS.by_name(play.scene)
        first = self.first_effect(play.scene)
        suited = (name for name, spell in spells.items() if spell.effect is first)
        names = sample(play.dice, suited, 1)
        others = (name for name in spells if name not in names)
        names += sample(play.dice, others, STARTING_SPELLS - len(names))
        return self.rolled(play, {"spells": names})

    def check(self, scene: Scene, choices: Choices) -> None:
        require_on_offer(choices["spells"], SPELLS.by_name(scene), field="spells")

    def tally(self, scene: Scene, choices: Choices) -> str:
        return budgeted(len(choices["spells"]), STARTING_SPELLS, "picks")

    def summary(self, scene: Scene, choices: Choices) -> str:
        return ", ".join(choices["spells"]) or "None yet"

    def rows(self, scene: Scene, choices: Choices) -> list[Spell]:
        return [SPELLS.by_name(scene)[name] for name in choices["spells"]]


def _note(spell: Spell) -> str:
    text = with_level(spell.text, 1)
    return f"{text} ({spell.rolls_for})" if spell.rolls_for else text
