"""What becomes of a character who is brought from another campaign."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace as with_changes
from typing import Any, NamedTuple

from msgspec import convert, to_builtins
from msgspec.structs import replace

from characters.rules.fights.records import Place, Profile
from characters.rules.moves.creation import need_room
from characters.rules.registry import ADDONS, RULESETS
from characters.rules.rows import Condition
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Row, Sheet
from gmtools.rules.loot.contracts import Contract
from gmtools.rules.requests.moves import Request
from sessions.engine.audience import GM_ONLY
from sessions.engine.changes import Change, Op
from sessions.engine.entries import digest
from sessions.engine.play import private_to_keeper
from sessions.engine.refusals import Refusal, Veiled

# These tie a character to a fight, an employer or a question of the campaign that they have left.
_TIES = (Place, Profile, Contract, Request)
_KEY = re.compile("[0-9a-f]{16}")


class Traveller(NamedTuple):
    """A character as they left a campaign of that `ruleset`, at that `minute` of its calendar."""

    ruleset: str
    minute: int
    character: Character
    rows: Sequence[Row]


def arrive(play: Play, traveller: Traveller) -> Character:
    was, ruleset = traveller.character, play.scene.rules.ruleset
    if traveller.ruleset != ruleset.id:
        raise Refusal(
            f"{was.name} was made for {RULESETS[traveller.ruleset].name}, and this campaign plays "
            f"{ruleset.name}. A character can only join a campaign of the same ruleset."
        )
    need_room(play)
    numbers = {name: getattr(was, name) for name in ("hp", "extra_hp", "level", "money")}
    character = play.create(Character(seat=play.player.key, **numbers), "")
    character = play.set(character, "", name=was.name)
    play.set(character, "", to=private_to_keeper(play.scene, character), notes=was.notes)
    play.actor = play.scene.actor(character)
    _unpack(play, character, traveller)
    most = play.scene.max_hp(play.scene.sheet_of(character)).total
    play.add(character, "hp", 0, label="HP", most=most)
    play.scene.check(play.current(character))
    if was.dead:
        play.say("Back from the dead")
    return character


def _unpack(play: Play, character: Character, traveller: Traveller) -> None:
    # Rows name each other by key, in any order, so every new key must be known beforehand.
    keys = {row.key: digest([character.key, row.key])[:16] for row in traveller.rows}
    keys[traveller.character.key] = character.key
    shift, rows = play.scene.table.minute - traveller.minute, []
    for row in traveller.rows:
        if not _is_tied(row, keys):
            rows.append(_moved(row, keys, shift))
        elif isinstance(row, Contract):
            play.say("Left behind: a hireling's contract")
        elif isinstance(row, Condition):
            play.say(f"Left behind: {row.name}")
    # What an add-on that is off would stow is checked too, since it may be switched on.
    here = play.scene.under(play.scene.rules.with_addons(*ADDONS))
    sheets = {character.key: Sheet(character, tuple(rows))}
    alone = Scene(here.rules, here.table, sheets=sheets)
    in_company = with_changes(here, sheets={**here.sheets, **sheets})
    for row in rows:
        alone.check(row)
        if _has_room(play, row, in_company):
            play.apply(Change(Op.CREATE, row, "", row.audience, owner=play.actor))


def _has_room(play: Play, row: Row, scene: Scene) -> bool:
    """A campaign has only one of some things, such as an orb of each power."""
    try:
        row.check(scene)
    except Refusal as refusal:
        play.say(f"Left behind: {row.name}", to=row.audience)
        play.say(str(refusal), to=GM_ONLY if isinstance(refusal, Veiled) else row.audience)
        return False
    return True


def _is_tied(row: Row, keys: Mapping[str, str]) -> bool:
    """A condition with no effect is only words, and needs nothing of whoever gave it."""
    if isinstance(row, Condition) and row.effect:
        return _is_foreign(row.source, keys)
    return isinstance(row, _TIES)


def _moved(row: Row, keys: Mapping[str, str], shift: int) -> Row:
    """With its new keys, and its moments as far from now as they were from the export."""
    values = to_builtins(row)
    for name, value in values.items():
        if name.endswith("_at") and value is not None:
            values[name] = max(1, value + shift)
        elif name not in ("name", "text"):
            values[name] = _rekeyed(value, keys)
    moved = convert(values, type(row))
    return replace(moved, began_on=-1) if isinstance(moved, Condition) else moved


def _rekeyed(value: Any, keys: Mapping[str, str]) -> Any:
    """A list loses the keys of whatever did not come along."""
    if isinstance(value, list | tuple):
        return [_rekeyed(each, keys) for each in value if not _is_foreign(each, keys)]
    return keys.get(value, value) if isinstance(value, str) else value


def _is_foreign(value: Any, keys: Mapping[str, str]) -> bool:
    return isinstance(value, str) and bool(_KEY.fullmatch(value)) and value not in keys
