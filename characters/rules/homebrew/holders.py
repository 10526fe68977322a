"""Whatever has effects that the GM can edit, and the moves that edit them."""

from dataclasses import dataclass
from functools import cached_property, partial
from hashlib import sha256
from typing import Any

from msgspec import DecodeError, Struct, json
from msgspec.structs import replace

from characters.rules.acting.house_rules import HouseRule, Who
from characters.rules.catalogue import Brew, Brewable
from characters.rules.effects import MOST_EFFECTS, Effect, Effects
from characters.rules.effects.names import NAMES, WITH_TEXT, identifier
from characters.rules.effects.sentences import sentence
from characters.rules.effects.vocabulary import Vocabulary
from characters.rules.homebrew import writing
from characters.rules.homebrew.copies import own_effects
from characters.rules.rows import Bookkeeping, Profile
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Editable, Row
from sessions.engine.audience import EVERYONE, GM_ONLY, Sight
from sessions.engine.inputs import Text
from sessions.engine.moves import By, Move, move
from sessions.engine.records import Record
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Origin

CHANGED_SINCE = "That effect has been changed or removed since you opened it."


@dataclass(frozen=True)
class Holder:
    """A row of a list or a sheet, or a part of one, such as an ability of a class.

    A `part` is a path of fields and indexes, such as "abilities.2". What it leads to has a `name`,
    a `text` and `effects`.
    """

    scene: Scene
    record: Brew | Row
    part: str = ""

    @classmethod
    def of(cls, scene: Scene, record: Record | None, part: str = "") -> "Holder":
        is_row = isinstance(record, Profile) or not isinstance(record, Bookkeeping)
        if not (isinstance(record, Brew | Row) and is_row) or scene.is_inactive(record):
            raise Refusal("That is no longer there, or cannot have effects.")
        holder = cls(scene, record, part)
        if not hasattr(holder.piece, "effects"):
            raise Refusal(f"That part of {record.name} is no longer there.")
        return holder

    @cached_property
    def brewable(self) -> Brewable[Any] | None:
        if not isinstance(self.record, Brew):
            return None
        if not (found := writing.list_of(self.scene, self.record)):
            raise Refusal(f"{self.record.name} is in a list that this campaign does not use now.")
        return found

    @cached_property
    def row(self) -> Row:
        if isinstance(self.record, Row):
            return self.record
        assert self.brewable, "Every brew is in a list."
        row: Row = writing.row_of(self.scene, self.brewable, self.record)
        return row

    @cached_property
    def piece(self) -> Any:
        found: Any = self.row
        for step in self._path:
            if isinstance(found, tuple):
                found = {str(at): each for at, each in enumerate(found)}.get(step)
            else:
                is_a_field = isinstance(found, Struct) and step in found.__struct_fields__
                found = getattr(found, step) if is_a_field else None
        return found

    @property
    def _path(self) -> list[str]:
        return self.part.split(".") if self.part else []

    @property
    def name(self) -> str:
        return str(self.piece.name)

    @cached_property
    def effects(self) -> dict[str, Effect]:
        """Its effects by their ids. An id starts with the kind, and changes with its effect."""
        effects = (self.piece.effects or ()) if self.part else own_effects(self.scene, self.row)
        return {
            f"{kind_of(each)}-{at}-{sha256(json.encode(each)).hexdigest()[:8]}": each
            for at, each in enumerate(effects)
        }

    @property
    def is_on_a_foe(self) -> bool:
        if isinstance(self.row, HouseRule):
            return self.row.applies_to is Who.FOES
        actor = self.scene.actor(self.record)
        return isinstance(self.row, Profile) or bool(actor and actor.is_foe)

    @property
    def is_secret(self) -> bool:
        """Whether only the GM is told of a change. House rules and players' sheets are open."""
        if isinstance(self.record, Brew):
            return not isinstance(self.row, HouseRule) or self.record.hidden
        return self.is_on_a_foe or not (self.record.owner and self.record.audience.everyone)

    @property
    def move(self) -> Move:
        return write_in_secret if self.is_secret else write_openly

    def with_effect(self, replaces: str, effect: Effect | None) -> Effects:
        """Return its effects with one added, or else with the one of that id changed or removed."""
        if replaces and replaces not in self.effects:
            raise Refusal(CHANGED_SINCE, field="replaces")
        effects = tuple(each for each in {**self.effects, replaces: effect}.values() if each)
        if len(effects) > MOST_EFFECTS:
            raise Refusal(f"{self.name} has {MOST_EFFECTS} effects, which is the most.")
        return effects

    def row_with(self, effects: Effects) -> Row:
        changed: Row = _with_effects(self.row, self._path, effects)
        return changed

    def write(self, play: Play, effects: Effects) -> None:
        field = self._path[0] if self.part else "effects"
        value = getattr(self.row_with(effects), field)
        if isinstance(self.record, Brew):
            assert self.brewable, "Every brew is in a list."
            written = {"name": self.record.name, field: json.decode(json.encode(value))}
            writing.write(play, self.brewable, self.record, written)
        else:
            play.set(self.record, "", **{field: value}, origin=Origin.TABLE)


def kind_of(effect: Effect) -> str:
    return str(effect.__struct_config__.tag)


def _with_effects(whole: Any, path: list[str], effects: Effects) -> Any:
    if not path:
        return replace(whole, effects=effects)
    step, *rest = path
    if isinstance(whole, tuple):
        at = int(step)
        return (*whole[:at], _with_effects(whole[at], rest, effects), *whole[at + 1 :])
    return replace(whole, **{step: _with_effects(getattr(whole, step), rest, effects)})


def vocabulary_of(scene: Scene) -> Vocabulary:
    """Return the campaign's names. A hidden skill counts, because sheets may still have it."""
    ruleset = scene.rules.ruleset
    printed = (each.id for each in ruleset.skills.printed_in(scene).rows)
    skills = dict.fromkeys([*(each.id for each in ruleset.skills.rows_in(scene)), *printed])
    return Vocabulary([each.id for each in scene.stats], list(skills), ruleset.numbers)


def formula_names(scene: Scene) -> dict[str, str]:
    """Return what a formula can name, with each one's meaning."""
    stats = {identifier(each.id): each.name for each in scene.stats}
    stats |= dict.fromkeys(scene.rules.ruleset.numbers, "one of this game's numbers")
    with_text = {f'{name}("…")': meaning.format("…") for name, meaning in WITH_TEXT.items()}
    return NAMES | stats | with_text


def _read(scene: Scene, written: str) -> Effect:
    try:
        effect: Effect = json.decode(written, type=Effect)
    except (DecodeError, RecursionError) as error:
        raise Refusal(f"That is not an effect: {error}", field="effect") from None
    for unknown in vocabulary_of(scene).unknown_in(effect):
        raise Refusal(unknown.message, field="effect")
    return effect


def _write(play: Play, record: Editable, *, part: str, replaces: str, effect: str) -> None:
    holder = Holder.of(play.scene, record, part)
    if not (replaces or effect):
        raise Refusal("Give an effect to add, or one to remove.", field="effect")
    new = _read(play.scene, effect) if effect else None
    effects, old = holder.with_effect(replaces, new), holder.effects.get(replaces)
    if new == old:
        return
    holder.write(play, effects)
    whose = f"{play.actor.name}'s " if play.actor and play.actor.name != holder.name else ""
    play.title, play.is_by_hand = f"changes what {whose}{holder.name} does", True
    # Revealing the entry must not give a foe's effects away.
    readers = GM_ONLY if holder.is_secret and holder.is_on_a_foe else EVERYONE
    for label, each in (("Was" if new else "Removed", old), ("Now" if old else "Added", new)):
        if each:
            play.say(f"{label}: {sentence(each, play.scene.titles) or 'Use'}", to=readers)


def _must_be(is_secret: bool, scene: Scene, record: Editable) -> str | None:
    try:
        holder = Holder.of(scene, record)
    except Refusal as refusal:
        return str(refusal)
    return None if holder.is_secret == is_secret else f"{holder.name} is not changed that way."


_effects_move = partial(
    move,
    label="Change its effects",
    by=By.GM,
    inputs=[
        Text("part", "Part", required=False),
        Text("replaces", "The id of the effect to replace", required=False, logged=False),
        Text("effect", "The effect, as JSON", longest=200_000, required=False, logged=False),
    ],
    allows_foes=True,
    search_label="Effects",
)
write_openly = _effects_move("effects.write", guards=[partial(_must_be, False)])(_write)
write_in_secret = _effects_move(
    "effects.write-in-secret", guards=[partial(_must_be, True)], sight=Sight.GM
)(_write)
