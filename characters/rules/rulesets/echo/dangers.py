"""Dangers that linger, and being incapacitated."""

from characters.rules.catalogue import give, need_room
from characters.rules.combat.stages import harm
from characters.rules.conditions import conditions_with
from characters.rules.events import Rested
from characters.rules.rows import Condition
from characters.rules.rulesets.echo.situations import HARM, INCAPACITATED
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from characters.rules.vitality import come_round, fall, is_down, regain_hp
from sessions.engine.inputs import Text
from sessions.engine.moves import move
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Origin
from sessions.engine.text.typed import same_name

LINGERING = "lingering-danger"
# It leaves room for the prefix in a condition's name.
LONGEST = 50

_PREFIX = "Danger: "


def lingering(sheet: Sheet) -> list[str]:
    return [each.name.removeprefix(_PREFIX) for each in conditions_with(sheet, LINGERING)]


def linger(play: Play, key: str, danger: str) -> None:
    if not _rows(play.scene.sheets[key], danger):
        text = "It takes a die in each of your rolls, until it is avoided or comes true."
        row = Condition(name=_PREFIX + danger, text=text, effect=LINGERING, origin=Origin.RULING)
        give(play, row, to=key, quietly=True)


def resolve(play: Play, key: str, danger: str) -> None:
    for row in _rows(play.scene.sheets[key], danger):
        play.remove(row, "")


def _rows(sheet: Sheet, danger: str) -> list[Condition]:
    rows = conditions_with(sheet, LINGERING)
    return [row for row in rows if same_name(row.name.removeprefix(_PREFIX), danger)]


@move(
    "echo.danger.add",
    "Add a danger",
    on=Character,
    inputs=[Text("danger", "Danger", longest=LONGEST, hint="It joins every roll from now on.")],
)
def add_danger(play: Play, character: Character, *, danger: str) -> None:
    need_room(play.scene, character.key)
    if _rows(play.scene.sheet_of(character), danger):
        raise Refusal(f"That danger already hangs over {character.name}.", field="danger")
    play.title = "has a new danger"
    play.say(danger)
    linger(play, character.key, danger)


def incapacitate(play: Play, character: Character) -> None:
    """Where add-ons count HP it is a blow, which they may absorb or roll an injury for."""
    hp = play.current(character).hp
    rules = play.scene.rules
    if character.is_foe or not rules.shows_hp or not (hp or rules.keeps_people_up):
        play.add(character, "hp", -hp)
        fall(play, play.scene.sheet_of(character))
        return
    if not hp:
        hp = play.dice.die(6)
        play.say(f"Already at 0 HP: {hp} damage")
    harm(play, character, hp, "Incapacitated")


def _is_up(scene: Scene, character: Character) -> str | None:
    return f"{character.name} is down already." if is_down(scene.sheet_of(character)) else None


@move("echo.fall", "Incapacitate", on=Character, guards=[_is_up], allows_foes=True)
def put_down(play: Play, character: Character) -> None:
    play.title = "is incapacitated"
    incapacitate(play, character)


def _can_recover(scene: Scene, character: Character) -> str | None:
    return None if is_down(scene.sheet_of(character)) else f"{character.name} is not down."


@move("echo.recover", "Recover", on=Character, guards=[_can_recover], allows_foes=True)
def recover(play: Play, character: Character) -> None:
    play.title = "recovers"
    if play.scene.rules.shows_hp:
        regain_hp(play, character, 1)
    else:
        _refill(play, character)


def on_resting(play: Play, event: Rested) -> None:
    for danger in (HARM, INCAPACITATED) if event.is_night else ():
        resolve(play, event.character.key, danger)
    if not play.scene.rules.shows_hp:
        _refill(play, event.character)


def _refill(play: Play, character: Character) -> None:
    """HP that nobody can see is all or nothing."""
    most = play.scene.max_hp(play.scene.sheet_of(character)).total
    play.add(character, "hp", most, most=most)
    come_round(play, character)


MOVES = (add_danger, put_down, recover)
