"""The best that the table can do: the hit is shrugged off, and the group takes heart."""

from characters.rules.combat import turns
from characters.rules.conditions import ADVANTAGE, conditions_with, give_condition
from characters.rules.events import RoundBegan, end_conditions
from characters.rules.rows import Condition
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Sheet
from characters.rules.vitality import regain_hp
from sessions.engine.rolls import Origin, Tone

# Other rules give advantage too, so this one signs its own.
INSPIRED = Condition(
    name="Inspired",
    text="Until the round ends, throw a failed attack or test again.",
    effect=ADVANTAGE,
    source="dismemberment",
    origin=Origin.POST,
)


def shrug_it_off(play: Play, victim: Sheet) -> None:
    if _acts_last(play.scene, victim):
        play.say(f"{victim.name} finds 1 HP", Tone.GOOD)
        regain_hp(play, victim.character, 1)
        return
    play.say("The group has advantage for the rest of the round", Tone.GOOD)
    for sheet in play.scene.party:
        if sheet.is_fighting and not _inspiration_of(sheet):
            give_condition(play, sheet.key, INSPIRED)


def as_a_round_begins(play: Play, event: RoundBegan) -> None:
    """What was won before the first round lasts through it."""
    if play.scene.fight and play.scene.fight.round > 1:
        fade(play)


def fade(play: Play) -> None:
    for sheet in play.scene.sheets.values():
        end_conditions(play, _inspiration_of(sheet))


def _inspiration_of(sheet: Sheet) -> list[Condition]:
    return [each for each in conditions_with(sheet, ADVANTAGE) if each.source == INSPIRED.source]


def _acts_last(scene: Scene, sheet: Sheet) -> bool:
    """Outside a fight, too, there is no rest of the round to inspire."""
    if not (scene.fight and sheet.is_fighting):
        return True
    order = turns.order(scene, scene.fight)
    later = order[order.index(sheet.key) + 1 :]
    return not any(turns.takes_turns(scene.sheets.get(key)) for key in later)
