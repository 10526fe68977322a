"""Mesmerism. The witch's muttering and the victim's trance each name the other as `source`."""

from msgspec.structs import replace

from characters.rules.addons.witchcraft.reach import Reach, for_a_while
from characters.rules.attacks import MODIFIER, Attack, Weapon
from characters.rules.combat.aiming import can_act
from characters.rules.combat.stages import aimed
from characters.rules.conditions import conditions_with, end_effect, give_condition
from characters.rules.events import (
    CharacterEvent,
    Event,
    FightEnding,
    Leaving,
    Removing,
    end_conditions,
)
from characters.rules.modules import Activity
from characters.rules.roles import Role
from characters.rules.rows import Condition
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Sheet
from sessions.engine.inputs import Text
from sessions.engine.moves import move
from sessions.engine.rolls import Origin

MUTTERING = Condition(name="Muttering", effect="witch-muttering", origin=Origin.POST)
DROWSY = Condition(
    name="Drowsy",
    text="Mesmerised when this ends, if the witch is still muttering.",
    effect="witch-drowsy",
    origin=Origin.OURS,
)
MESMERISED = Condition(
    name="Mesmerised",
    text="Does nothing but what the witch commands.",
    effect="witch-mesmerised",
    origin=Origin.POST,
)
COMMANDED = Condition(name="Commanded", effect="witch-commanded", origin=Origin.POST)
EFFECTS = tuple(each.effect for each in (MUTTERING, DROWSY, MESMERISED, COMMANDED))


def begin(play: Play, witch: Sheet, victim: Sheet | None, intent: str, reach: Reach) -> None:
    fall_silent(play, witch.key)
    muttering = replace(MUTTERING, text=intent, source=victim.key if victim else "")
    if not victim and reach is Reach.AT_ONCE:
        for_a_while(play, witch, muttering)
    else:
        give_condition(play, witch.key, muttering)
    if victim and reach is Reach.WHOLE:
        give_condition(play, victim.key, replace(MESMERISED, source=witch.key))
    elif victim:
        trance = MESMERISED if reach is Reach.AT_ONCE else DROWSY
        for_a_while(play, victim, replace(trance, source=witch.key))


def fall_silent(play: Play, key: str) -> None:
    end_effect(play, key, MUTTERING.effect)


def take_hold(play: Play, victim: Sheet, drowsy: Condition) -> None:
    if any(each.owner == drowsy.source for each in _mutterings_at(play.scene, victim.key)):
        give_condition(play, victim.key, replace(MESMERISED, source=drowsy.source))


def hindrance(scene: Scene, sheet: Sheet, activity: Activity) -> str | None:
    is_held = conditions_with(sheet, MESMERISED.effect) and not conditions_with(
        sheet, COMMANDED.effect
    )
    return f"{sheet.name} is mesmerised, and waits for a command." if is_held else None


def _must_be_muttering(scene: Scene, condition: Condition) -> str | None:
    return None if condition.effect == MUTTERING.effect else f"{condition.name} is no mesmerism."


def _has_a_hold(scene: Scene, muttering: Condition) -> str | None:
    if not muttering.source:
        return None
    victim = scene.sheets.get(muttering.source)
    trances = conditions_with(victim, MESMERISED.effect) if victim else []
    is_held = any(each.source == muttering.owner for each in trances)
    return None if is_held else "Nobody is in the witch's grip just now."


@move(
    "witchcraft.command",
    "Give a command",
    on=Condition,
    inputs=[Text("order", "Command", longest=200), MODIFIER],
    guards=[_must_be_muttering, _has_a_hold, can_act],
    sight=None,
)
def command(play: Play, muttering: Condition, *, order: str, modifier: int) -> None:
    play.title = f"commands “{order}”"
    witch, victim = play.scene.sheet_of(muttering), play.scene.sheets.get(muttering.source)
    will = Attack(witch.key, Weapon("Will"), muttering.source, role=Role.INTELLECT)
    obeys = aimed(play, replace(will, modifier=modifier)).hit
    name = victim.name if victim else "The victim"
    play.say(f"{name} obeys" if obeys else f"{name} resists, and stays mesmerised")
    if victim and obeys:
        end_effect(play, victim.key, COMMANDED.effect)
        give_condition(play, victim.key, replace(COMMANDED, text=order, source=witch.key), rounds=1)


@move("witchcraft.release", "Stop muttering", on=Condition, guards=[_must_be_muttering])
def release(play: Play, muttering: Condition) -> None:
    play.title = "stops muttering"
    end_conditions(play, [muttering])


def on_removal(play: Play, event: Removing) -> None:
    """The muttering and the trance end together, whichever is ended."""
    row = event.row
    if isinstance(row, Condition) and row.effect in (MUTTERING.effect, MESMERISED.effect):
        pair = {row.owner, row.source}
        for each in play.scene.every(Condition):
            if each.effect in EFFECTS and {each.owner, each.source} == pair and each.key != row.key:
                play.remove(each, f"{each.name} ends")


def on_going(play: Play, event: CharacterEvent) -> None:
    fall_silent(play, event.character.key)
    end_conditions(play, _mutterings_at(play.scene, event.character.key))


def on_fight_ending(play: Play, event: FightEnding) -> None:
    """A foe loses its sheet, but the witch may mutter on."""
    for sheet in play.scene.present:
        for muttering in _mutterings_at(play.scene, sheet.key) if sheet.is_foe else ():
            if not any(each.time_left for each in conditions_with(sheet, MESMERISED.effect)):
                play.set(muttering, "", source="")
            else:
                end_conditions(play, [muttering])


def on_leaving(play: Play, event: Leaving) -> None:
    """A foe who leaves the fight is gone for good."""
    if event.character.is_foe:
        on_going(play, event)


def end_what_cannot_last(play: Play, event: Event) -> None:
    """The helpless fall silent. One of a pair may also have gone while the add-on was off."""
    present = {sheet.key for sheet in play.scene.present}
    linked = (
        each for each in play.scene.every(Condition) if each.effect in EFFECTS and each.source
    )
    end_conditions(play, [each for each in linked if each.source not in present])
    for sheet in play.scene.party:
        if any(each.helpless for each in sheet.all(Condition)):
            fall_silent(play, sheet.key)


def _mutterings_at(scene: Scene, key: str) -> list[Condition]:
    mutterings = (
        each for sheet in scene.party for each in conditions_with(sheet, MUTTERING.effect)
    )
    return [each for each in mutterings if each.source == key]


MOVES = (command, release)
