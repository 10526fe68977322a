"""Saving a whole class, with its gear and abilities, to the campaign's list."""

from msgspec import DecodeError, convert, json

from characters.rules.catalogue import Brew
from characters.rules.creation.class_list import CLASS_LIST, CLASSES, CharacterClass
from characters.rules.homebrew import writing
from characters.rules.homebrew.holders import vocabulary_of
from characters.rules.scene import Play, Scene
from sessions.engine.audience import Sight
from sessions.engine.inputs import Text
from sessions.engine.moves import By, move
from sessions.engine.records import Table
from sessions.engine.refusals import Refusal

FIELDS = ("name", "text", "counts_as", "hit_die", "hp", "gear", "effects", "abilities")
_LONGEST = 200_000


def as_written(made: CharacterClass) -> str:
    """Return a class as `write` takes it."""
    return json.encode({name: getattr(made, name) for name in FIELDS}).decode()


def class_brew(scene: Scene, key: str) -> Brew | None:
    found = scene.find(key)
    return found if isinstance(found, Brew) and found.catalogue == CLASSES.id else None


def _read(scene: Scene, written: str) -> CharacterClass:
    try:
        fields = json.decode(written, type=dict[str, object])
        if unknown := next((name for name in fields if name not in FIELDS), None):
            raise Refusal(f"A class has no “{unknown[:40]}”. It has {', '.join(FIELDS)}.")
        made = convert(fields, CharacterClass)
    except (DecodeError, RecursionError) as error:
        raise Refusal(f"That is not a class: {error}", field="written") from None
    for each in made.inputs(scene):
        value = getattr(made, each.name)
        if isinstance(each, Text) and not each.required <= len(value.strip()) <= each.longest:
            raise Refusal(f"{each.label} takes {each.required:d} to {each.longest:,} characters.")
    for holder in (made, *made.brings):
        for effect in holder.effects or ():
            for fault in vocabulary_of(scene).unknown_in(effect):
                raise Refusal(f"{holder.name}: {fault.message}")
    return made


@move(
    "homebrew.class.write",
    "Save a class",
    by=By.GM,
    sight=Sight.GM,
    search_label="Homebrew",
    inputs=[
        Text("written", "The class, as JSON", longest=_LONGEST, lines=8, logged=False),
        Text("brew", "The key of the class that it replaces", initial="", required=False),
    ],
)
def write(play: Play, table: Table, *, written: str, brew: str) -> None:
    made, old = _read(play.scene, written), class_brew(play.scene, brew)
    if brew and not old:
        raise Refusal("That class has been deleted.", field="brew")
    choices = json.decode(as_written(made))
    writing.write(play, CLASS_LIST, old or Brew(catalogue=CLASSES.id), choices)
    play.title = f"changes {made.name} in the classes" if old else f"adds {made.name} to the classes"
