"""The buttons for what a character can do in a fight, which their sheet shares."""

from collections.abc import Iterator
from dataclasses import replace

from characters.rules.rows import Ability
from characters.rules.rulesets.stew import attacking, fighters
from characters.rules.rulesets.stew.content import techniques_of
from characters.rules.rulesets.stew.techniques import shadows
from characters.rules.rulesets.stew.techniques.using import move_id
from characters.rules.rulesets.stew.techniques.volleys import VOLLEYS
from characters.rules.scene import Scene
from characters.rules.sheet import Sheet
from sessions.engine.panels import Offer

_AIMED = (*VOLLEYS, "monkey-arms", "devil-feint")


def use(scene: Scene, technique: Ability) -> Offer:
    return Offer(scene.moves[move_id(technique.slug)], technique, technique.name, asks=True)


def arms(scene: Scene, sheet: Sheet) -> Iterator[Offer]:
    """A plain attack uses Strength, so each weapon in the hand is offered with Dexterity too."""
    if sheet.is_foe:
        return
    for key, weapon in attacking.weapons(sheet).items():
        if not weapon.ranged:
            how = {
                "weapon": key,
                "stat": "dexterity",
                "skill": "fencing" if weapon.key else "striking",
            }
            yield Offer(
                attacking.attack, sheet.character, f"{weapon.name}, against REF", choices=how
            )
    for technique in (each for each in techniques_of(sheet) if each.slug in _AIMED):
        offer, volley = use(scene, technique), VOLLEYS.get(technique.slug)
        if volley and not volley.has_many_targets:
            offer = replace(offer, asks=False, choices={"skill": volley.usual_skill})
        yield offer
    yield Offer(attacking.attack, sheet.character, asks=True)


def manoeuvres(scene: Scene, sheet: Sheet) -> Iterator[Offer]:
    yield Offer(fighters.brace, sheet.character)
    yield from (use(scene, each) for each in techniques_of(sheet) if each.slug not in _AIMED)
    yield Offer(shadows.clasp, sheet.character, asks=True)
