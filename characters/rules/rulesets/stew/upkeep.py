"""What happens to qi dice, stances and extra bodies as characters rest, fall or leave."""

from characters.rules import events
from characters.rules.conditions import conditions_with, end_effect
from characters.rules.rows import Condition, Template
from characters.rules.rulesets.stew import fighters, fusion, shadows, techniques
from characters.rules.scene import Play
from characters.rules.sheet import Nature
from characters.rules.vitality import knock_down


def on_rest(play: Play, event: events.Rested) -> None:
    if not (sheet := play.scene.sheet_of(event.character)).is_fighting:
        fighters.refill_qi(play, sheet)


def on_turn(play: Play, event: events.TurnBegan) -> None:
    end_effect(play, event.character.key, fighters.BRACED)


def on_removal(play: Play, event: events.Removing) -> None:
    row = event.row
    if isinstance(row, Condition):
        _on_condition_ending(play, row)
    elif isinstance(row, Template) and row.track == fighters.TRACK:
        sheet = play.scene.sheet_of(row)
        if sheet.character.nature is Nature.PERSON:
            fighters.resize_qi(play, sheet, len(fighters.templates(sheet)) - 1)


def on_going_down(play: Play, event: events.WentDown) -> None:
    """Handle an add-on putting down someone who still has HP. If it is a fusion, both fall."""
    sheet = play.scene.sheet_of(event.character)
    pair = fighters.tied_to(play.scene, sheet, fighters.FUSED)
    pass_to_another_body(play, event)
    for each in pair:
        if not play.scene.sheets[each.key].character.retired:
            knock_down(play, each)


def on_death_or_retirement(play: Play, event: events.CharacterEvent) -> None:
    """End any shadows or fusion, so that a character dies or retires in their own body."""
    sheet = play.scene.sheet_of(event.character)
    if conditions_with(sheet, fighters.SHADOW):
        shadows.dissolve(play, sheet)
    elif conditions_with(sheet, fusion.FUSION):
        fusion.split(play, sheet, is_slain=isinstance(event, events.Died))
    else:
        shadows.dissolve_all(play, sheet)
        end_effect(play, sheet.key, fighters.FUSED)


def _on_condition_ending(play: Play, condition: Condition) -> None:
    sheet = play.scene.sheet_of(condition)
    if condition.effect == fighters.SHADOW:
        shadows.dissolve(play, sheet)
    elif condition.effect == shadows.MANY_SHADOWS:
        shadows.ask_which_body_stays(play, sheet)
    elif condition.effect == fusion.FUSION:
        fusion.split(play, sheet)
    elif condition.effect == fighters.FUSED:
        fusion.split(play, play.scene.sheets[condition.source])
    else:
        techniques.pay_ending_cost(play, condition)


def pass_to_another_body(play: Play, event: events.WentDown | events.ReachedZero) -> bool:
    """Let another body carry on in place of one that falls, and return whether there was one."""
    sheet = play.scene.sheet_of(event.character)
    if conditions_with(sheet, fighters.SHADOW):
        shadows.dissolve(play, sheet)
    elif conditions_with(sheet, fusion.FUSION):
        fusion.split(play, sheet)
    else:
        return shadows.pass_to_shadow(play, sheet)
    return True
