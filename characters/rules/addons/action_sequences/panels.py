"""The Move score on the sheet, and a fighter's buttons beside the turn order."""

from characters.rules.addons.action_sequences import actions, hazards, movement
from characters.rules.conditions import conditions_with
from characters.rules.pools import left_in
from characters.rules.scene import Scene
from characters.rules.sheet import Sheet
from sessions.engine.panels import Card, Offer, Panel
from sessions.engine.text.wording import counted


def move_score(scene: Scene, sheet: Sheet) -> Panel:
    card = Card(
        record=sheet.character,
        title=f"Move {counted(left_in(sheet, movement.MOVE_SCORE), 'pace')}",
        offers=[Offer(movement.set_move, sheet.character, asks=True)],
    )
    return Panel(id="movement", title="Movement", cards=[card])


def manoeuvres(scene: Scene, sheet: Sheet) -> list[Offer]:
    """A foe has no sheet to set its Move on, so that button is here."""
    fighter = sheet.character
    again = (
        "React, and forfeit the next action"
        if conditions_with(sheet, actions.REACTED.effect)
        else ""
    )
    return [
        Offer(actions.plain_reaction, fighter, again),
        Offer(actions.slow_action, fighter),
        Offer(movement.walk, fighter, asks=True),
        Offer(hazards.careful, fighter, asks=True),
        Offer(hazards.contested, fighter, asks=True),
        *([Offer(movement.set_move, fighter, asks=True)] if sheet.is_foe else []),
    ]
