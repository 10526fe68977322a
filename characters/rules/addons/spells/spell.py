"""A spell, and the steps by which it grows."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct, field

from characters.rules.catalogue import Catalogue
from characters.rules.items import dice_input, stored_damage
from characters.rules.rows import refuse_twin
from characters.rules.scene import Scene
from characters.rules.sheet import NAME, Row, description
from sessions.engine.inputs import Choice, Flag, Input, Number, Option
from sessions.engine.records import Topic
from sessions.engine.refusals import Refusal
from sessions.engine.text.wording import counted

CASTS_TO_MASTER = 5
DICE = dice_input("Dice", "Like d6 or 2d4+1.")


class Effect(StrEnum):
    NONE = "none"
    DAMAGE = "damage"
    HEALING = "healing"
    STUN = "stun"

    @property
    def label(self) -> str:
        return {"none": "nothing", "stun": "rounds helpless"}.get(self, self.value)


class Measure(StrEnum):
    CASTS = "casts"
    DUNGEONS = "dungeons"


class Unlock(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """It comes `after` so many further casts, or different dungeons in all. It may bring `dice`."""

    after: int
    measure: Measure = Measure.CASTS
    text: str
    dice: str = ""

    @property
    def price(self) -> str:
        return counted(self.after, "more cast" if self.measure is Measure.CASTS else "dungeon")


def check_dice(dice: str) -> None:
    try:
        stored_damage(dice)
    except Refusal as refusal:
        raise Refusal(str(refusal), field="dice") from refusal


class Spell(Row, frozen=True, kw_only=True):
    """`progress` counts the casts since the last unlock, and `twists` those of each twist.

    One that has `fizzled` is out of reach until a night's rest.
    """

    kind = "spell"
    topic = Topic.ADVANCES
    effect: Effect = Effect.NONE
    dice: str = ""
    unlocks: tuple[Unlock, ...] = ()
    unlocked: int = 0
    casts: int = 0
    progress: int = 0
    dungeons: tuple[str, ...] = ()
    twists: dict[str, int] = field(default_factory=dict)
    fizzled: bool = False

    def inputs(self, scene: Scene) -> Sequence[Input]:
        effects = [Option(each, each.label.capitalize()) for each in Effect]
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
        refuse_twin(self, scene)
        if self.dice:
            check_dice(self.dice)
        elif self.effect is not Effect.NONE:
            raise Refusal(f"A spell that rolls for {self.effect.label} needs dice.", field="dice")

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
        return self.effect in (Effect.DAMAGE, Effect.STUN)

    @property
    def present_dice(self) -> str:
        grown = (each.dice for each in reversed(self.unlocks[: self.unlocked]) if each.dice)
        return next(grown, self.dice)

    @property
    def rolls_for(self) -> str:
        return "" if self.effect is Effect.NONE else f"{self.present_dice} {self.effect.label}"

    @property
    def in_full(self) -> str:
        """With every step, unlocked or not."""
        steps = (
            f"After {each.price}: {each.text}" + (f" ({each.dice})" if each.dice else "")
            for each in self.unlocks
        )
        return " ".join([self.text, *steps])


SPELLS = Catalogue.load(Spell(), "characters.rules.addons.spells", "spells.toml")
