"""What a witching can do to a victim: curse them or mesmerise them."""

from collections.abc import Iterator
from enum import StrEnum

from msgspec.structs import replace

from characters.rules import events
from characters.rules.attacks import MODIFIER, Attack, Weapon
from characters.rules.catalogue import Catalogue
from characters.rules.combat.aiming import why_not_act
from characters.rules.combat.stages import resolve_hit
from characters.rules.conditions import conditions_with, end_effect, give_condition, renew
from characters.rules.events import end_conditions
from characters.rules.modifiers import Modifier
from characters.rules.modules import Activity
from characters.rules.roles import Role
from characters.rules.rows import Condition
from characters.rules.scene import Play, Scene
from characters.rules.sheet import NAME, Sheet
from characters.rules.vitality import is_helpless, lose_hp
from sessions.engine.inputs import Text
from sessions.engine.moves import move
from sessions.engine.rolls import Origin
from sessions.engine.text import same_name

BRIEF_ROUNDS, BRIEF_MINUTES = 3, 10

CURSES = Catalogue.load(Condition(effect="curse"), __package__, "curses.toml")
WASTING, COUGH = "curse-wasting", "curse-cough"
FEEBLE, FRAIL = "curse-palsy", "curse-glass"
BREWING = "curse-brewing"  # The effect of a delayed curse, whose `source` is its own effect.
CURSE_EFFECTS = (CURSES.blank.effect, WASTING, FEEBLE, FRAIL, COUGH, BREWING)
_BREWING_PREFIX = "Brewing: "

# The witch's muttering and the victim's trance each hold the other character's key as `source`.
MUTTERING = Condition.define("Muttering", prefix="witch-")
DROWSY = Condition.define(
    "Drowsy",
    "Mesmerised when this ends, if the witch is still muttering.",
    Origin.OURS,
    prefix="witch-",
)
MESMERISED = Condition.define(
    "Mesmerised", "Does nothing but what the witch commands.", prefix="witch-"
)
COMMANDED = Condition.define("Commanded", prefix="witch-")
MESMERISM_EFFECTS = tuple(each.effect for each in (MUTTERING, DROWSY, MESMERISED, COMMANDED))


class Reach(StrEnum):
    """How well a witching works: wholly, at once but briefly, or in full but after a delay."""

    WHOLE = "whole"
    AT_ONCE = "at-once"
    IN_FULL = "in-full"


def _give_briefly(play: Play, sheet: Sheet, condition: Condition) -> None:
    """Give a condition for as long as a hasty witching lasts, or a slow one is delayed."""
    if sheet.is_fighting:
        give_condition(play, sheet.key, condition, rounds=BRIEF_ROUNDS)
    else:
        give_condition(play, sheet.key, condition, minutes=BRIEF_MINUTES)


def lay_curse(play: Play, victim: Sheet, curse: Condition, reach: Reach) -> None:
    """Curse the victim, unless they have that curse already. One that is fading is replaced."""
    if reach is Reach.IN_FULL and not _is_lasting(victim, curse):
        name = (_BREWING_PREFIX + curse.name)[: NAME.longest]
        curse = replace(curse, name=name, effect=BREWING, source=curse.effect)
    if _is_lasting(victim, curse) or (curse.effect == BREWING and _copies_of(victim, curse)):
        play.say(f"{victim.name} is under that curse already")
        return
    for fading in _copies_of(victim, curse):
        play.remove(fading, "")
    if reach is Reach.WHOLE:
        give_condition(play, victim.key, curse)
    else:
        _give_briefly(play, victim, curse)


def _copies_of(sheet: Sheet, curse: Condition) -> list[Condition]:
    return [it for it in conditions_with(sheet, curse.effect) if same_name(it.name, curse.name)]


def _is_lasting(sheet: Sheet, curse: Condition) -> bool:
    return any(not each.time_left for each in _copies_of(sheet, curse))


def finish_brewing(play: Play, bearer: Sheet, brewed: Condition) -> None:
    name = brewed.name.removeprefix(_BREWING_PREFIX)
    curse = replace(brewed, name=name, effect=brewed.source, source="")
    lay_curse(play, bearer, curse, Reach.WHOLE)


def wasting_hp(scene: Scene, sheet: Sheet, most: int) -> Iterator[Modifier]:
    for curse in conditions_with(sheet, WASTING)[:1]:
        yield Modifier(curse.name, most // 2 - most, curse.key)


def feeble_damage(scene: Scene, sheet: Sheet, attack: Attack) -> Iterator[Modifier]:
    for curse in [] if attack.role else conditions_with(sheet, FEEBLE)[:1]:
        yield Modifier(curse.name, attack.damage // 2 - attack.damage, curse.key)


def frail_damage_taken(scene: Scene, sheet: Sheet, attack: Attack) -> Iterator[Modifier]:
    for curse in conditions_with(sheet, FRAIL)[:1]:
        yield Modifier(curse.name, 2, curse.key)


def cough(play: Play, event: events.TurnEnded) -> None:
    sheet = play.scene.sheet_of(event.character)
    if sheet.character.hp and (curses := conditions_with(sheet, COUGH)):
        play.say(f"{sheet.name} loses 1 HP to {curses[0].name}")
        lose_hp(play, sheet.character, 1)


def mesmerise(play: Play, witch: Sheet, victim: Sheet | None, intent: str, reach: Reach) -> None:
    fall_silent(play, witch.key)
    muttering = replace(MUTTERING, text=intent, source=victim.key if victim else "")
    if not victim and reach is Reach.AT_ONCE:
        _give_briefly(play, witch, muttering)
    else:
        give_condition(play, witch.key, muttering)
    if victim and reach is Reach.WHOLE:
        give_condition(play, victim.key, replace(MESMERISED, source=witch.key))
    elif victim:
        trance = MESMERISED if reach is Reach.AT_ONCE else DROWSY
        _give_briefly(play, victim, replace(trance, source=witch.key))


def fall_silent(play: Play, key: str) -> None:
    end_effect(play, key, MUTTERING.effect)


def finish_mesmerising(play: Play, victim: Sheet, drowsy: Condition) -> None:
    if any(each.owner == drowsy.source for each in _mutterings_at(play.scene, victim.key)):
        give_condition(play, victim.key, replace(MESMERISED, source=drowsy.source))


def hindrance(scene: Scene, sheet: Sheet, activity: Activity) -> str | None:
    if conditions_with(sheet, MESMERISED.effect) and not conditions_with(sheet, COMMANDED.effect):
        return f"{sheet.name} is mesmerised, and waits for a command."
    return None


def _must_be_muttering(scene: Scene, condition: Condition) -> str | None:
    return None if condition.effect == MUTTERING.effect else f"{condition.name} is no mesmerism."


def _must_hold_a_victim(scene: Scene, muttering: Condition) -> str | None:
    if not muttering.source:
        return None
    victim = scene.sheets.get(muttering.source)
    trances = conditions_with(victim, MESMERISED.effect) if victim else []
    is_held = any(each.source == muttering.owner for each in trances)
    return None if is_held else "Nobody is in the witch's grip just now."


@move(
    "witchcraft.command",
    "Give a command",
    inputs=[Text("order", "Command", longest=200), MODIFIER],
    guards=[_must_be_muttering, _must_hold_a_victim, why_not_act],
    sight=None,
)
def command(play: Play, muttering: Condition, *, order: str, modifier: int) -> None:
    play.title = f"commands “{order}”"
    witch, victim = play.scene.sheet_of(muttering), play.scene.sheets.get(muttering.source)
    will = Attack(witch.key, Weapon("Will"), muttering.source, role=Role.INTELLECT)
    obeys = resolve_hit(play, replace(will, modifier=modifier)).hit
    name = victim.name if victim else "The victim"
    play.say(f"{name} obeys" if obeys else f"{name} resists, and stays mesmerised")
    if victim and obeys:
        renew(play, victim.key, replace(COMMANDED, text=order, source=witch.key), rounds=1)


@move("witchcraft.release", "Stop muttering", guards=[_must_be_muttering])
def release(play: Play, muttering: Condition) -> None:
    play.title = "stops muttering"
    end_conditions(play, [muttering])


def on_removing(play: Play, event: events.Removing) -> None:
    """End the muttering and the trance together, whichever of them is removed."""
    row = event.row
    if isinstance(row, Condition) and row.effect in (MUTTERING.effect, MESMERISED.effect):
        pair = {row.owner, row.source}
        for each in _mesmerisms(play.scene):
            if {each.owner, each.source} == pair and each.key != row.key:
                play.remove(each, f"{each.name} ends")


def end_mesmerism(play: Play, event: events.CharacterEvent) -> None:
    """End any mesmerism in which the character is the witch or the victim."""
    fall_silent(play, event.character.key)
    end_conditions(play, _mutterings_at(play.scene, event.character.key))


def on_fight_ending(play: Play, event: events.FightEnding) -> None:
    """Let a witch mutter on at a foe whose sheet is about to go, unless the trance is brief."""
    for sheet in play.scene.present:
        for muttering in _mutterings_at(play.scene, sheet.key) if sheet.is_foe else ():
            if any(each.time_left for each in conditions_with(sheet, MESMERISED.effect)):
                end_conditions(play, [muttering])
            else:
                play.set(muttering, "", source="")


def on_leaving(play: Play, event: events.Leaving) -> None:
    """End the mesmerism of a foe who leaves the fight, because it is gone for good."""
    if event.character.is_foe:
        end_mesmerism(play, event)


def end_broken_mesmerisms(play: Play, event: events.Event) -> None:
    """End a mesmerism if its witch is helpless, or either party went while the add-on was off."""
    present = {sheet.key for sheet in play.scene.present}
    linked = (each for each in _mesmerisms(play.scene) if each.source)
    end_conditions(play, [each for each in linked if each.source not in present])
    for sheet in play.scene.party:
        if is_helpless(sheet):
            fall_silent(play, sheet.key)


def _mesmerisms(scene: Scene) -> list[Condition]:
    return [each for each in scene.every(Condition) if each.effect in MESMERISM_EFFECTS]


def _mutterings_at(scene: Scene, key: str) -> list[Condition]:
    mutterings = (it for sheet in scene.party for it in conditions_with(sheet, MUTTERING.effect))
    return [each for each in mutterings if each.source == key]
