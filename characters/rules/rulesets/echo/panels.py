"""GLOG/echo's part of the sheet."""

from dataclasses import replace

from characters.rules.basics import gear
from characters.rules.basics.attack_offers import attacks_panel
from characters.rules.basics.panels import card, sheet_panel
from characters.rules.rows import Trait
from characters.rules.rulesets.echo import hands, moves
from characters.rules.rulesets.echo.creation import LEVELS, add_lot, edge_note
from characters.rules.rulesets.echo.numbers import CLOSE_COMBAT, Situation, lots_of
from characters.rules.scene import Scene
from characters.rules.sheet import Sheet
from sessions.engine.panels import Card, Layout, Offer, Panel


def callings(sheet: Sheet) -> list[str]:
    """Return the lots that are backgrounds, which have no number."""
    return [lot.name for lot in lots_of(sheet) if not lot.count]


def incapacitated(scene: Scene, sheet: Sheet) -> Panel:
    offers = [Offer(hands.recover, sheet.character)]
    return sheet_panel(
        id="incapacitated", title="Incapacitated", layout=Layout.ROLLS, offers=offers
    )


def attacks(scene: Scene, sheet: Sheet) -> Panel:
    return replace(attacks_panel(scene, sheet), rule="fights")


def situations(scene: Scene, sheet: Sheet) -> Panel:
    return sheet_panel(
        id="situations",
        title="Situations",
        layout=Layout.ROLLS,
        cards=[_situation_card(scene, sheet, each) for each in moves.ROLLS],
        offers=[Offer(hands.add_danger, sheet.character, asks=True)],
    )


def _situation_card(scene: Scene, sheet: Sheet, situation: Situation) -> Card:
    roll, who = moves.ROLLS[situation], sheet.character
    goals = [Offer(roll, who, goal, choices={"goals": [goal]}) for goal in situation.goals]
    goals[0] = _attack(scene, sheet, situation) or goals[0]
    danger = f"Danger: {' or '.join(situation.dangers).lower()}."
    if lingering := hands.dangers_in(sheet, situation, {})[1:]:
        danger += f" Lingering: {' · '.join(lingering)}."
    edges = ", ".join(hands.automatic_edges(sheet, situation))
    return Card(
        record=Trait(key=situation.id),
        title=situation.name,
        note=f"{danger} In your favour: {edges}." if edges else danger,
        offers=[*goals, Offer(roll, who, "More…", asks=True)],
    )


def _attack(scene: Scene, sheet: Sheet, situation: Situation) -> Offer | None:
    """Return the button for the goal that attacks, which in a fight must ask for a foe."""
    if not moves.foes_to_attack(scene, sheet, situation):
        return None
    if weapon := moves.best_weapon(sheet, situation):
        return Offer(gear.attack, weapon, situation.goals[0], asks=True)
    unarmed = gear.strike_unarmed if situation is CLOSE_COMBAT else moves.ROLLS[situation]
    return Offer(unarmed, sheet.character, situation.goals[0], asks=True)


def lots(scene: Scene, sheet: Sheet) -> Panel:
    return Panel(
        id="lots",
        title="Lots",
        cards=[card(lot, note=edge_note(lot)) for lot in lots_of(sheet)],
        offers=[Offer(LEVELS.award, sheet.character), Offer(add_lot, sheet.character, asks=True)],
    )
