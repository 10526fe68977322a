"""The four classes. A character has one class, which every rule that needs one shares."""

from enum import StrEnum

from characters.rules.catalogue import give, require_room
from characters.rules.rows import Trait
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from characters.rules.steps import Step
from sessions.engine.inputs import Choice, Choices, Input, Option, from_record
from sessions.engine.moves import move
from sessions.engine.panels import Offer
from sessions.engine.rolls import Origin

GROUP = "class"


class Class(StrEnum):
    FIGHTER = "fighter"
    THIEF = "thief"
    WIZARD = "wizard"
    CLERIC = "cleric"

    @property
    def row(self) -> Trait:
        text = {
            "fighter": "You stand in front, and settle things by hand.",
            "thief": "You go where you are not wanted, and leave with more than you brought.",
            "wizard": "You have read the books that were chained shut for a reason.",
            "cleric": "You have friends in high places, and a mace for everyone else.",
        }[self]
        return Trait(group=GROUP, slug=self.value, name=self.title(), text=text, origin=Origin.OURS)


_OPTIONS = [Option(each, each.row.name, each.row.text) for each in Class]
_CLASS = Choice("chosen", "Class", options=_OPTIONS)


def class_row(sheet: Sheet) -> Trait | None:
    return next(iter(sheet.marked(Trait, GROUP)), None)


def class_of(sheet: Sheet) -> Class | None:
    """Return a character's class. Foes have none, nor do those made before a rule needed one."""
    return Class(row.slug) if (row := class_row(sheet)) else None


def callings(sheet: Sheet) -> list[str]:
    """Return a character's class and backgrounds, to show under their name."""
    own_class = [row.name] if (row := class_row(sheet)) else []
    return [*own_class, *(each.calling for each in sheet.rows if each.calling)]


class ClassStep(Step):
    id = "class"
    title = "Class"
    hint = "What you are good for."

    def inputs(self, scene: Scene) -> list[Input]:
        return [_CLASS]

    def roll(self, play: Play) -> Choices:
        return self.rolled(play, {"chosen": play.dice.pick(list(Class)).value})

    def summary(self, scene: Scene, choices: Choices) -> str:
        return Class(choices["chosen"]).row.name

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        give(play, Class(choices["chosen"]).row, to=character.key, quietly=True)


def _class_input(scene: Scene, character: Character) -> list[Input]:
    return from_record([_CLASS], {"chosen": class_of(scene.sheet_of(character))})


@move("class.choose", "Choose a class", inputs=_class_input)
def choose_class(play: Play, character: Character, *, chosen: str) -> None:
    new = Class(chosen).row
    play.title, play.is_correction = f"counts as a {chosen}", True
    if old := class_row(play.scene.sheet_of(character)):
        play.set(old, f"{old.name} → {new.name}", slug=chosen, name=new.name, text=new.text)
    else:
        require_room(play.scene, character.key)
        give(play, new, to=character.key)


def class_offers(sheet: Sheet) -> list[Offer]:
    """Return the button that chooses a class, for an add-on's panel. Only people have one."""
    label = "Change class" if class_row(sheet) else ""
    return [Offer(choose_class, sheet.character, label, asks=True)] if sheet.is_person else []
