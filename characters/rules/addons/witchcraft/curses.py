"""Curses, and what each does to whoever bears it."""

from collections.abc import Iterator

from msgspec.structs import replace

from characters.rules.addons.witchcraft.reach import Reach, for_a_while
from characters.rules.attacks import Attack
from characters.rules.catalogue import Catalogue
from characters.rules.conditions import conditions_with, give_condition
from characters.rules.events import TurnEnded
from characters.rules.modifiers import Modifier
from characters.rules.rows import Condition
from characters.rules.scene import Play, Scene
from characters.rules.sheet import NAME, Sheet
from characters.rules.vitality import lose_hp
from sessions.engine.text.typed import same_name

CURSES = Catalogue.load(Condition(effect="curse"), __package__, "curses.toml")
WASTING, COUGH = "curse-wasting", "curse-cough"
FEEBLE, FRAIL = "curse-palsy", "curse-glass"
BREWING = "curse-brewing"
EFFECTS = (CURSES.blank.effect, WASTING, FEEBLE, FRAIL, COUGH, BREWING)

_NOT_YET = "Brewing: "


def lay(play: Play, victim: Sheet, curse: Condition, reach: Reach) -> None:
    """Nobody bears the same curse twice. One that was wearing off gives way to the new one."""
    if reach is Reach.IN_FULL and not _is_lasting(victim, curse):
        name = (_NOT_YET + curse.name)[: NAME.longest]
        curse = replace(curse, name=name, effect=BREWING, source=curse.effect)
    if _is_lasting(victim, curse) or (curse.effect == BREWING and _borne(victim, curse)):
        play.say(f"{victim.name} is under that curse already")
        return
    for fading in _borne(victim, curse):
        play.remove(fading, "")
    if reach is Reach.WHOLE:
        give_condition(play, victim.key, curse)
    else:
        for_a_while(play, victim, curse)


def _borne(sheet: Sheet, curse: Condition) -> list[Condition]:
    return [
        each for each in conditions_with(sheet, curse.effect) if same_name(each.name, curse.name)
    ]


def _is_lasting(sheet: Sheet, curse: Condition) -> bool:
    return any(not each.time_left for each in _borne(sheet, curse))


def take_hold(play: Play, bearer: Sheet, brewed: Condition) -> None:
    name = brewed.name.removeprefix(_NOT_YET)
    lay(play, bearer, replace(brewed, name=name, effect=brewed.source, source=""), Reach.WHOLE)


def waste(scene: Scene, sheet: Sheet, most: int) -> Iterator[Modifier]:
    for curse in conditions_with(sheet, WASTING)[:1]:
        yield Modifier(curse.name, most // 2 - most, curse.key)


def weaken(scene: Scene, sheet: Sheet, attack: Attack) -> Iterator[Modifier]:
    for curse in [] if attack.role else conditions_with(sheet, FEEBLE)[:1]:
        yield Modifier(curse.name, attack.damage // 2 - attack.damage, curse.key)


def shatter(scene: Scene, sheet: Sheet, attack: Attack) -> Iterator[Modifier]:
    for curse in conditions_with(sheet, FRAIL)[:1]:
        yield Modifier(curse.name, 2, curse.key)


def cough(play: Play, event: TurnEnded) -> None:
    sheet = play.scene.sheet_of(event.character)
    if sheet.character.hp and (curses := conditions_with(sheet, COUGH)):
        play.say(f"{sheet.name} loses 1 HP to {curses[0].name}")
        lose_hp(play, sheet.character, 1)
