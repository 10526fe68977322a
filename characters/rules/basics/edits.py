"""Hand edits. They take the same path as any other move, and are logged like one."""

from collections.abc import Sequence
from typing import Any

from msgspec import convert, to_builtins

from characters.rules.basics.transfers import HOW_MANY, is_a_stack, transfer
from characters.rules.events import discard
from characters.rules.rows import DOWN, Condition
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Editable, Nature, Row, Thing
from characters.rules.vitality import shift_hp
from sessions.engine.audience import Sight
from sessions.engine.inputs import (
    Choice,
    Flag,
    Input,
    Number,
    Option,
    Relative,
    Text,
    filled,
    from_record,
)
from sessions.engine.moves import By, move
from sessions.engine.play import private_to_player
from sessions.engine.rolls import Origin
from sessions.engine.text.rewrites import conflicts

BY_HAND = "is edited by hand"


def _as_it_stands(scene: Scene, record: Editable) -> Sequence[Input]:
    return from_record(filled(record.inputs(scene), to_builtins(record)))


def _on_a_sheet(scene: Scene, record: Editable) -> str | None:
    return None if scene.actor(record) else "Nobody is holding that."


@move(
    "edit",
    "Edit",
    on=Editable,
    inputs=_as_it_stands,
    guards=[_on_a_sheet],
    in_place=True,
    allows_foes=True,
)
def edit(play: Play, record: Editable, **values: Any) -> None:
    edited = convert(to_builtins(record) | values, type(record))
    edited.check(play.scene)
    play.title, play.is_correction = BY_HAND, True
    prefix = f"{record.name}: " if isinstance(record, Row) and record.name else ""
    for each in record.inputs(play.scene):
        old, new = getattr(record, each.name), getattr(edited, each.name)
        # At 0 HP a passing body may have gone, leaving nothing to edit.
        if old == new or not play.scene.find(record.key):
            continue
        wording = _wording(each, old, new)
        is_total = not isinstance(values[each.name], Relative)
        if each.private:
            play.say(wording)
            play.set(record, "", to=private_to_player(play.scene, record), **{each.name: new})
        elif isinstance(record, Character) and each.name == "hp":
            shift_hp(play, record, new - old, is_total=is_total)
        elif isinstance(each, Number):
            play.add(record, each.name, new - old, label=prefix + each.label, is_total=is_total)
        else:
            play.set(record, prefix + wording, **{each.name: new})
            if isinstance(record, Row) and _is_passage(each):
                play.set(record, "", origin=Origin.TABLE)


def _unfound(scene: Scene, row: Row) -> str | None:
    return "Someone is holding that." if row.owner else None


@move(
    "edit.unfound",
    "Edit",
    on=Row,
    by=By.GM,
    inputs=_as_it_stands,
    guards=[_unfound],
    sight=Sight.GM,
    in_place=True,
)
def edit_unfound(play: Play, row: Row, **values: Any) -> None:
    """An edit in the open would give away something that is still out in the world."""
    edit.rule(play, row, **values)
    play.title = f"edits {row.name}"


def _is_passage(each: Input) -> bool:
    return isinstance(each, Text) and each.lines > 1


def _wording(each: Input, old: Any, new: Any) -> str:
    if _is_passage(each):
        is_contested = conflicts(new) > conflicts(old)
        return f"{each.label} rewritten" + (" twice at once: both are kept" if is_contested else "")
    if isinstance(each, Flag):
        old, new = ("no", "yes") if new else ("yes", "no")
    if isinstance(each, Choice):
        labels = {option.value: option.label for option in each.options}
        old, new = labels.get(old, "None"), labels[new]
    return f"{each.label} {old} → {new}"


def _maximum(scene: Scene, character: Character) -> Sequence[Input]:
    most = scene.max_hp(scene.sheet_of(character)).total
    return from_record([Number("max_hp", "Max HP", least=1, most=9999, initial=most)])


def _in_own_shape(scene: Scene, character: Character) -> str | None:
    sheet = scene.sheet_of(character)
    if scene.max_hp(sheet) != scene.lasting_hp(sheet):
        return "Max HP is changed for a while. Set it once that is over."
    return None


@move(
    "edit.max-hp",
    "Set max HP",
    on=Character,
    inputs=_maximum,
    guards=[_in_own_shape],
    in_place=True,
)
def set_max_hp(play: Play, character: Character, *, max_hp: int = 0) -> None:
    sheet = play.scene.sheet_of(character)
    was = play.scene.lasting_hp(sheet).total
    play.title, play.is_correction = BY_HAND, True
    if max_hp and max_hp != was:
        rise = max_hp - play.scene.earned_hp(sheet).total - character.extra_hp
        wording, is_total = f"Max HP {was} → {max_hp}", not isinstance(max_hp, Relative)
        play.add(character, "extra_hp", rise, wording=wording, is_total=is_total)


def _not_fixed(scene: Scene, row: Row) -> str | None:
    return f"{row.name} cannot be removed." if row.is_fixed else None


@move(
    "edit.remove",
    "Remove",
    on=Row,
    guards=[_not_fixed],
    caution="Remove this from the sheet?",
    allows_foes=True,
)
def remove(play: Play, row: Row) -> None:
    play.title = BY_HAND
    discard(play, row, f"Loses {row.name}")
    sheet = play.scene.sheets.get(row.owner or "")
    # Nobody is up with no HP.
    if sheet and isinstance(row, Condition) and row.effect == DOWN and not sheet.character.hp:
        shift_hp(play, sheet.character, 1)


def others(scene: Scene, row: Row) -> list[Option]:
    people = (sheet for sheet in scene.party if sheet.character.nature is Nature.PERSON)
    return [Option(sheet.key, sheet.name) for sheet in people if sheet.key != row.owner]


def _can_give(scene: Scene, thing: Thing) -> str | None:
    if scene.sheet_of(thing).character.nature is not Nature.PERSON:
        return f"{thing.name} will not outlast the body that holds it."
    return thing.held_fast(scene) or (None if others(scene, thing) else "Nobody else is here.")


def _handing(scene: Scene, thing: Thing) -> Sequence[Input]:
    taker = Choice("taker", "To", options=others(scene, thing))
    return [taker, HOW_MANY] if is_a_stack(thing) else [taker]


@move("hand-over", "Hand over", on=Thing, inputs=_handing, guards=[_on_a_sheet, _can_give])
def hand_over(play: Play, thing: Thing, *, taker: str, count: int | None = None) -> None:
    play.title = f"hands over {transfer(play, thing, taker, count)}"


MOVES = (edit, edit_unfound, set_max_hp, remove, hand_over)
