"""A spell and the steps by which it grows, and the moves that learn and edit one."""

from enum import StrEnum
from typing import Annotated, Any

from msgspec import Meta, Struct, field

from characters.rules.basics.edits import keep_effects, title_hand_edit
from characters.rules.basics.roster import must_be_a_person
from characters.rules.catalogue import Brewable, Catalogue, give
from characters.rules.homebrew.writing import adopt
from characters.rules.items import dice_input, stored_damage
from characters.rules.rows import require_unique_name
from characters.rules.scene import Play, Scene
from characters.rules.sheet import NAME, Character, Row, description
from sessions.engine.inputs import Choice, Flag, Input, Number, Option, Text
from sessions.engine.moves import By, move
from sessions.engine.records import Topic
from sessions.engine.refusals import Refusal, errors_on
from sessions.engine.rolls import Origin
from sessions.engine.text import Labelled, counted

CASTS_TO_MASTER = 5
MOST_STEPS = 12
DICE = dice_input("Dice", "Like d6 or 2d4+1.")


class SpellEffect(Labelled):
    """What a spell's dice are rolled for."""

    NONE = "none", "nothing"
    DAMAGE = "damage", "damage"
    HEALING = "healing", "healing"
    STUN = "stun", "rounds helpless"


class Measure(StrEnum):
    """What a step counts toward its unlocking."""

    CASTS = "casts"
    DUNGEONS = "dungeons"


class Unlock(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A step by which a spell grows."""

    after: Annotated[
        int, Meta(ge=1, le=999, description="How many more casts, or how many dungeons in all.")
    ]
    measure: Measure = Measure.CASTS
    text: Annotated[str, Meta(min_length=1, max_length=300, description="What it unlocks.")]
    dice: Annotated[str, Meta(max_length=DICE.longest, description="The spell's new dice.")] = ""

    @property
    def price(self) -> str:
        return counted(self.after, "more cast" if self.measure is Measure.CASTS else "dungeon")


class Spell(Row, frozen=True, kw_only=True):
    """A spell that a character knows, with its steps and its progress through them."""

    kind = "spell"
    topic = Topic.ADVANCES
    effect: SpellEffect = SpellEffect.NONE
    dice: str = ""
    unlocks: Annotated[
        tuple[Unlock, ...], Meta(max_length=MOST_STEPS, description="The steps by which it grows.")
    ] = ()
    unlocked: int = 0  # How many of `unlocks` it has reached.
    casts: int = 0
    progress: int = 0  # Casts since the last unlock.
    dungeons: tuple[str, ...] = ()
    twists: dict[str, int] = field(default_factory=dict)  # Casts of each twist.
    fizzled: bool = False  # If so, it cannot be cast until a night's rest.

    def inputs(self, scene: Scene) -> list[Input]:
        effects = [Option(each, each.label.capitalize()) for each in SpellEffect]
        so_far = [
            Number("unlocked", "Steps unlocked", least=0, most=len(self.unlocks)),
            Number("progress", "Casts since the last step", least=0, most=999_999),
            Flag("fizzled", "Fizzled"),
        ]
        return [
            NAME,
            description("What it does (LVL is the caster's level)"),
            Choice("effect", "It rolls for", options=effects),
            DICE,
            *(so_far if self.key else []),
        ]

    def check(self, scene: Scene) -> None:
        require_unique_name(self, scene)
        for step in (each for each in self.unlocks if each.dice):
            with errors_on("unlocks"):
                stored_damage(step.dice)
        if self.dice:
            with errors_on("dice"):
                stored_damage(self.dice)
        elif self.effect is not SpellEffect.NONE:
            raise Refusal(f"A spell that rolls for {self.effect.label} needs dice.", field="dice")

    @property
    def facts(self) -> dict[str, int]:
        return {"unlocked": self.unlocked}

    @property
    def powers(self) -> str:
        """Return the spell's text with the steps that it has unlocked."""
        return " ".join([self.text, *(each.text for each in self.unlocks[: self.unlocked])]).strip()

    @property
    def next_unlock(self) -> Unlock | None:
        return next(iter(self.unlocks[self.unlocked :]), None)

    def toward(self, unlock: Unlock) -> int:
        return self.progress if unlock.measure is Measure.CASTS else len(self.dungeons)

    @property
    def counts_dungeons(self) -> bool:
        return any(each.measure is Measure.DUNGEONS for each in self.unlocks[self.unlocked :])

    @property
    def is_aimed(self) -> bool:
        return self.effect in (SpellEffect.DAMAGE, SpellEffect.STUN)

    @property
    def current_dice(self) -> str:
        grown = (each.dice for each in reversed(self.unlocks[: self.unlocked]) if each.dice)
        return next(grown, self.dice)

    @property
    def rolls_for(self) -> str:
        return "" if self.effect is SpellEffect.NONE else f"{self.current_dice} {self.effect.label}"

    @property
    def in_full(self) -> str:
        """Return the spell's text with every step, unlocked or not."""
        steps = (
            f"After {each.price}: {each.text}" + (f" ({each.dice})" if each.dice else "")
            for each in self.unlocks
        )
        return " ".join([self.text, *steps])


SPELLS = Catalogue.load(Spell(), __package__, "spells.toml")
SPELL_LIST = Brewable(SPELLS, "Spells", "a spell", nested=("unlocks",))


@move(
    "spells.learn", "Learn a spell", inputs=SPELLS.form("spell", "Spell"), guards=[must_be_a_person]
)
def learn(play: Play, character: Character, **choices: Any) -> None:
    given = give(play, SPELLS.checked(play.scene, choices, "spell", character.key))
    play.title = f"learns {given.name}"


def _step_inputs(scene: Scene, spell: Spell) -> list[Input]:
    measures = [Option(Measure.CASTS, "More casts"), Option(Measure.DUNGEONS, "Dungeons in all")]
    return [
        Number("after", "After", least=1, most=999, initial=10),
        Choice("measure", "Of what", options=measures, initial=Measure.CASTS, spread=True),
        Text("text", "What it unlocks", longest=300),
        *([] if spell.effect is SpellEffect.NONE else [DICE]),
    ]


def _must_have_room(scene: Scene, spell: Spell) -> str | None:
    return f"A spell has {MOST_STEPS} steps at most." if len(spell.unlocks) >= MOST_STEPS else None


@move("spells.step.add", "Add a step", by=By.GM, inputs=_step_inputs, guards=[_must_have_room])
def add_step(
    play: Play, spell: Spell, *, after: int, measure: str, text: str, dice: str = ""
) -> None:
    step = Unlock(after=after, measure=Measure(measure), text=text, dice=dice)
    play.title = f"can take {spell.name} further"
    wording = f"After {step.price}: {text}"
    keep_effects(play, spell)
    play.set(spell, wording, unlocks=(*spell.unlocks, step), origin=Origin.TABLE)


def _must_have_a_step(scene: Scene, spell: Spell) -> str | None:
    return None if spell.next_unlock else f"{spell.name} has no step left to unlock."


@move("spells.step.remove", "Remove the last step", by=By.GM, guards=[_must_have_a_step])
def remove_step(play: Play, spell: Spell) -> None:
    play.title = f"loses a step of {spell.name}"
    wording = f"Gone: {spell.unlocks[-1].text}"
    keep_effects(play, spell)
    play.set(spell, wording, unlocks=spell.unlocks[:-1], origin=Origin.TABLE)


def _must_be_homemade(scene: Scene, spell: Spell) -> str | None:
    return None if spell.origin is Origin.TABLE else f"{spell.name} is as the list has it."


@move("spells.list", "Copy to the spell list", by=By.GM, guards=[_must_be_homemade])
def copy_to_the_list(play: Play, spell: Spell) -> None:
    """Add the spell to the campaign's list, with its steps but none of its progress."""
    play.title = f"gives {spell.name} to the spell list"
    adopt(play, SPELL_LIST, spell, "text", "effect", "dice", "unlocks", "effects")


def _forgettable(spell: Spell) -> list[Option]:
    kept = {"Dungeon": spell.dungeons, "Twist": tuple(spell.twists)}
    labels = [f"{kind}: {name}" for kind, names in kept.items() for name in names]
    return [Option(label, label) for label in labels]


def _must_have_something_to_forget(scene: Scene, spell: Spell) -> str | None:
    return None if _forgettable(spell) else f"{spell.name} has no dungeon or twist to forget."


@move(
    "spells.forget",
    "Forget a dungeon or twist",
    inputs=lambda scene, spell: [Choice("what", "Forget", options=_forgettable(spell))],
    guards=[_must_have_something_to_forget],
    button="Forget it",
)
def forget(play: Play, spell: Spell, *, what: str) -> None:
    title_hand_edit(play, "changes", spell.name)
    dungeons = tuple(name for name in spell.dungeons if what != f"Dungeon: {name}")
    twists = {name: casts for name, casts in spell.twists.items() if what != f"Twist: {name}"}
    play.set(spell, f"{spell.name} forgets “{what}”", dungeons=dungeons, twists=twists)
