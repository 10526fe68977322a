"""What follows every move and undo, so that no state is left at odds with HP."""

from characters.rules import vitality
from characters.rules.conditions import conditions_with
from characters.rules.rows import DOWN, UNFELLED
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Nature, Sheet


def settle(play: Play, start: Scene) -> None:
    for key, sheet in play.scene.sheets.items():
        if sheet is not start.sheets.get(key) or play.scene.rules is not start.rules:
            _follow_the_maximum(play, sheet, start)
            match_state_to_hp(play, key)


def _follow_the_maximum(play: Play, sheet: Sheet, start: Scene) -> None:
    """An earned rise raises HP by as much. A fall only clamps it."""
    before = start.sheets.get(sheet.key)
    was = start.lasting_hp(before).total if before else 0
    rise = max(0, play.scene.lasting_hp(sheet).total - was) if _earns(play, sheet, start) else 0
    label = "HP" if before and start.rules.shows_hp else ""
    play.add(sheet.character, "hp", rise, label=label, most=play.scene.max_hp(sheet).total)
    if before and rise:
        vitality.come_round(play, sheet.character)


def _earns(play: Play, sheet: Sheet, start: Scene) -> bool:
    """A new person starts at the maximum, and any other body with what its rule gave it.

    A foe earns nothing, but one that is unhurt stays so when the GM changes its numbers.
    """
    if play.is_correction:
        return False
    if not (before := start.sheets.get(sheet.key)):
        return sheet.character.nature is Nature.PERSON
    return not sheet.is_foe or before.character.hp == start.max_hp(before).total


def match_state_to_hp(play: Play, key: str) -> None:
    """Whoever has no HP is down, unless an add-on that is on has its own way with them."""
    sheet = play.scene.sheets[key]
    character = sheet.character
    if character.hp:
        vitality.end_rows_at_zero(play, character)
    is_kept_up = character.nature is Nature.PERSON and play.scene.rules.keeps_people_up
    if character.hp or is_kept_up:
        for down in conditions_with(sheet, DOWN):
            if down.source == UNFELLED:
                play.remove(down, f"{down.name} ends")
    elif not (character.retired or vitality.is_down(sheet)):
        vitality.lie_down(play, sheet)
