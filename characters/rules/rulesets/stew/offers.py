"""The buttons for what a character can do in a fight, which their sheet shares."""

from collections.abc import Iterator
from dataclasses import replace

from characters.rules.attacks import Attack, Weapon
from characters.rules.basics import kit
from characters.rules.rows import Ability
from characters.rules.rulesets.stew import attacking, fighters
from characters.rules.rulesets.stew.approach import Approach
from characters.rules.rulesets.stew.blows import Blow
from characters.rules.rulesets.stew.content import NAMES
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
    """Each says its total and the defense, since a foe's hidden numbers leave it with no odds."""
    # Fists come last, as whoever carries a weapon means to use it.
    for key, weapon in sorted(attacking.weapons(sheet).items(), key=lambda it: not it[1].key):
        yield from _ways_to_wield(scene, sheet, key, weapon)
    for technique in (each for each in sheet.all(Ability) if each.slug in _AIMED):
        offer, volley = use(scene, technique), VOLLEYS.get(technique.slug)
        if volley and not volley.has_many_targets:
            label = _billed(sheet, technique.name, volley.blow(volley.usual_skill))
            offer = replace(offer, label=label, asks=False, choices={"skill": volley.usual_skill})
        yield offer
    yield Offer(attacking.attack, sheet.character, asks=True)


def _ways_to_wield(scene: Scene, sheet: Sheet, key: str, weapon: Weapon) -> Iterator[Offer]:
    """A plain attack uses Strength, so each weapon in the hand is offered with Dexterity too."""
    plain = Blow.of(scene, Attack(sheet.key, weapon))
    label = _billed(sheet, weapon.name, plain)
    if item := scene.find(weapon.key):
        yield Offer(kit.attack, item, label)
    else:
        yield Offer(kit.strike_unarmed, sheet.character, label)
    if not weapon.ranged:
        (skill,) = plain.approach.skills
        label = _billed(sheet, weapon.name, Blow.by(Approach("dexterity", [skill])))
        how = {"weapon": key, "stat": "dexterity", "skill": skill}
        yield Offer(attacking.attack, sheet.character, label, choices=how)


def _billed(sheet: Sheet, name: str, blow: Blow) -> str:
    return f"{name}: {blow.approach.total(sheet).total} against {NAMES[blow.defense]}"


def manoeuvres(scene: Scene, sheet: Sheet) -> Iterator[Offer]:
    yield Offer(fighters.brace, sheet.character)
    yield from (use(scene, each) for each in sheet.all(Ability) if each.slug not in _AIMED)
    yield Offer(shadows.clasp, sheet.character, asks=True)
