"""Plain movement: up to the Move score beside an action, or twice that in place of one."""

from collections.abc import Sequence

from characters.rules.addons.action_sequences.actions import occupy
from characters.rules.addons.action_sequences.hazards import FALLEN, is_not_stuck
from characters.rules.combat.aiming import hindrance
from characters.rules.combat.moves import in_a_fight
from characters.rules.conditions import end_effect
from characters.rules.events import TurnEnded
from characters.rules.pools import add_to, left_in, set_to
from characters.rules.rows import Condition, Pool
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from sessions.engine.inputs import Input, Number, from_record
from sessions.engine.moves import move
from sessions.engine.text.wording import counted

MOVE_SCORE = Pool(slug="move-score", count=6, most=99)
PACES_TAKEN = Pool(slug="paces-taken")


def paces_left(scene: Scene, sheet: Sheet) -> int:
    """The second Move takes an action, unless they have given theirs up for it already."""
    if any(condition.helpless for condition in sheet.all(Condition)):
        return 0
    score, taken = left_in(sheet, MOVE_SCORE), left_in(sheet, PACES_TAKEN)
    can_run = taken > score or not hindrance(scene, sheet)
    return max(0, (2 * score if can_run else score) - taken)


def _has_paces_left(scene: Scene, character: Character) -> str | None:
    has_some = paces_left(scene, scene.sheet_of(character))
    return None if has_some else f"{character.name} can move no further this turn."


def _paces(scene: Scene, character: Character) -> Sequence[Input]:
    sheet = scene.sheet_of(character)
    most, free = paces_left(scene, sheet), left_in(sheet, MOVE_SCORE) - left_in(sheet, PACES_TAKEN)
    hint = f"More than {free} takes your action." if 0 <= free < most else ""
    initial = free if free > 0 else most
    return [Number("paces", "Paces", least=1, most=most, initial=initial, hint=hint)]


@move(
    "sequences.move",
    "Move",
    on=Character,
    inputs=_paces,
    guards=[in_a_fight, is_not_stuck, _has_paces_left],
    allows_foes=True,
)
def walk(play: Play, character: Character, *, paces: int) -> None:
    sheet = play.scene.sheet_of(character)
    play.title = f"moves {counted(paces, 'pace')}"
    end_effect(play, sheet.key, FALLEN.effect)
    taken = add_to(play, sheet.key, PACES_TAKEN, paces)
    if taken - paces <= left_in(sheet, MOVE_SCORE) < taken:
        occupy(play, sheet)


def _score(scene: Scene, character: Character) -> Sequence[Input]:
    now, most = left_in(scene.sheet_of(character), MOVE_SCORE), MOVE_SCORE.most
    paces = Number("paces", "Move", least=0, most=most, initial=now, private=character.is_hidden)
    return from_record([paces])


@move("sequences.set-move", "Set Move", on=Character, inputs=_score, allows_foes=True)
def set_move(play: Play, character: Character, *, paces: int) -> None:
    was = left_in(play.scene.sheet_of(character), MOVE_SCORE)
    play.title = "has their Move set"
    play.say(f"Move {was} → {paces}", to=play.scene.audience(character))
    set_to(play, character.key, MOVE_SCORE, paces)


def on_turn_ending(play: Play, event: TurnEnded) -> None:
    start_afresh(play, event.character.key)


def start_afresh(play: Play, key: str) -> None:
    set_to(play, key, PACES_TAKEN, 0)


MOVES = (walk, set_move)
