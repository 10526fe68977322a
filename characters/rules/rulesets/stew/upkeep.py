"""What follows by itself as characters rest, fall or leave, and as their effects end."""

from characters.rules.conditions import conditions_with, end_effect
from characters.rules.events import (
    CharacterEvent,
    Died,
    ReachedZero,
    Removing,
    Rested,
    TurnBegan,
    WentDown,
)
from characters.rules.rows import Condition, Template
from characters.rules.rulesets.stew import fighters, golden_core
from characters.rules.rulesets.stew.bodies import FUSED, SHADOW, tied_to
from characters.rules.rulesets.stew.techniques import fusion, shadows, stances
from characters.rules.scene import Play
from characters.rules.sheet import Nature
from characters.rules.vitality import fall


def on_rest(play: Play, event: Rested) -> None:
    if not (sheet := play.scene.sheet_of(event.character)).is_fighting:
        golden_core.refill(play, sheet)


def on_turn(play: Play, event: TurnBegan) -> None:
    end_effect(play, event.character.key, fighters.BRACED)


def on_removal(play: Play, event: Removing) -> None:
    row = event.row
    if isinstance(row, Condition):
        _on_ending(play, row)
    elif isinstance(row, Template) and row.track == fighters.TRACK:
        sheet = play.scene.sheet_of(row)
        if sheet.character.nature is Nature.PERSON:
            fighters.fit_pool(play, sheet, len(fighters.templates(sheet)) - 1)


def on_felling(play: Play, event: WentDown) -> None:
    """An add-on may fell someone who still has HP. If that is a fusion, both are down."""
    sheet = play.scene.sheet_of(event.character)
    pair = tied_to(play.scene, sheet, FUSED)
    gives_way(play, event)
    for each in pair:
        if not play.scene.sheets[each.key].character.retired:
            fall(play, each)


def on_leaving(play: Play, event: CharacterEvent) -> None:
    """Whoever dies or retires does so in one body, their own."""
    sheet = play.scene.sheet_of(event.character)
    if conditions_with(sheet, SHADOW):
        shadows.melt(play, sheet)
    elif conditions_with(sheet, fusion.FUSION):
        fusion.part(play, sheet, is_slain=isinstance(event, Died))
    else:
        shadows.melt_all(play, sheet)
        end_effect(play, sheet.key, FUSED)


def _on_ending(play: Play, condition: Condition) -> None:
    sheet = play.scene.sheet_of(condition)
    if condition.effect == SHADOW:
        shadows.melt(play, sheet)
    elif condition.effect == shadows.MANY_SHADOWS:
        shadows.time_is_up(play, sheet)
    elif condition.effect == fusion.FUSION:
        fusion.part(play, sheet)
    elif condition.effect == FUSED:
        fusion.part(play, play.scene.sheets[condition.source])
    else:
        stances.pay_for(play, condition)


def gives_way(play: Play, event: WentDown | ReachedZero) -> bool:
    """Whether there was another body to carry on, so that this one need not lie there."""
    sheet = play.scene.sheet_of(event.character)
    if conditions_with(sheet, SHADOW):
        shadows.melt(play, sheet)
    elif conditions_with(sheet, fusion.FUSION):
        fusion.part(play, sheet)
    else:
        return shadows.live_on(play, sheet)
    return True
