"""Casting a spell, straight or twisted: the roll, its effect, and the growth that follows."""

import re
from typing import Any

from msgspec.structs import replace

from characters.rules.acting.using import on_use, use_inputs, why_not_use
from characters.rules.addons.spells.spell import CASTS_TO_MASTER, Spell, SpellEffect
from characters.rules.attacks import Attack, Weapon
from characters.rules.combat.aiming import targets_input, why_not_act
from characters.rules.combat.damage import throw_damage
from characters.rules.combat.stages import PAST_THE_ROLL, run_attack
from characters.rules.conditions import give_condition
from characters.rules.creation.classes import Class, class_of
from characters.rules.events import Rested
from characters.rules.roles import Role, Trial
from characters.rules.rows import Condition
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Sheet
from characters.rules.vitality import regain_hp
from sessions.engine.inputs import Choice, Choices, Flag, Input, Option, Text
from sessions.engine.moves import move
from sessions.engine.rolls import Tone
from sessions.engine.running.rethrows import as_one_roll
from sessions.engine.text import counted, same_name

DC = 12
STUNNED = "spellbound"
FAILURES_COUNT = Flag("spells-failures-count", "A failed spell counts as a cast", initial=True)

_LEVEL = re.compile(r"LVL(?: ?[×*] ?([0-9]{1,6})\b)?")
_TWIST = Text("twist", "Twist", required=False, hint="A use that the spell was not meant for.")


def _cast_inputs(scene: Scene, spell: Spell) -> list[Input]:
    asked: list[Input] = []
    if spell.is_aimed:
        asked += targets_input(scene, scene.sheet_of(spell), "Target", many=False, required=False)
    elif spell.effect is SpellEffect.HEALING:
        others = [Option(each.key, each.name) for each in scene.party if each.key != spell.owner]
        options = [Option("", "Yourself"), *others]
        asked.append(Choice("patient", "On", options=options, required=False))
    # The spell's effects fall on whomever it is cast on, so they ask for no target of their own.
    asked += [each for each in use_inputs(scene, spell) if not (asked and each.name == "targets")]
    if spell.counts_dungeons:
        hint = f"Counted so far: {', '.join(spell.dungeons) or 'none'}."
        asked.append(Text("dungeon", "Dungeon, if you are in one", required=False, hint=hint))
    return [*asked, _TWIST]


def _known_twist(spell: Spell, twist: str) -> str:
    """Return the twist as it was first typed, if the spell has been twisted that way before."""
    return next((each for each in spell.twists if twist and same_name(each, twist)), twist)


def _is_unmastered(spell: Spell, twist: str) -> bool:
    return bool(twist) and spell.twists.get(_known_twist(spell, twist), 0) < CASTS_TO_MASTER


def _warning(scene: Scene, spell: Spell, choices: Choices) -> str:
    return "Disadvantage: both rolls must pass" if _is_unmastered(spell, choices["twist"]) else ""


def _must_not_have_fizzled(scene: Scene, spell: Spell) -> str | None:
    return f"{spell.name} has fizzled, and needs a night's rest." if spell.fizzled else None


@move(
    "spells.cast",
    "Cast",
    inputs=_cast_inputs,
    guards=[_must_not_have_fizzled, why_not_act, why_not_use],
    sight=None,
    tally=_warning,
    search_label="Spell",
)
def cast(play: Play, spell: Spell, *, twist: str, dungeon: str = "", **choices: Any) -> None:
    caster, twist = play.scene.sheet_of(spell), _known_twist(spell, twist)
    play.title = f"casts {spell.name}" + (f", twisted: {twist}" if twist else "")
    powers = at_level(play.scene, spell, spell.powers)
    works = _roll_to_cast(play, caster, has_disadvantage=_is_unmastered(spell, twist))
    if not works:
        play.set(spell, f"{spell.name} fizzles until a night's rest", fizzled=True)
    elif not twist:
        play.say(powers or "It works")
    if works or play.scene.option(FAILURES_COUNT):
        _count_a_cast(play, spell, dungeon=dungeon, twist=twist)
    aimed_at = "".join(choices.get("targets", ())) if spell.is_aimed else choices.get("patient", "")
    target = play.scene.sheets.get(aimed_at)
    if not works or (twist and not target):
        return
    if spell.effect is not SpellEffect.NONE:
        _take_effect(play, spell, caster, target)
    if spell.effect is SpellEffect.HEALING:
        choices["targets"] = [(target or caster).key]
    on_use(play, replace(spell, text=powers), choices)


def _roll_to_cast(play: Play, caster: Sheet, *, has_disadvantage: bool) -> bool:
    def passes(play: Play, of: str) -> bool:
        return Trial(_role(caster), of, dc=DC).taken_by(play, caster).outcome.tone is Tone.GOOD

    def passes_twice(play: Play) -> bool:
        first, second = passes(play, "the first of two"), passes(play, "the second")
        return first and second

    if has_disadvantage:
        return as_one_roll(play, passes_twice, keep_worst=True, stake="To cast")
    return passes(play, "to cast")


def _role(caster: Sheet) -> Role:
    return Role.AWARENESS if class_of(caster) is Class.CLERIC else Role.INTELLECT


def _take_effect(play: Play, spell: Spell, caster: Sheet, target: Sheet | None) -> None:
    weapon = Weapon(spell.name, ranged=True, dice=spell.current_dice)
    if spell.effect is SpellEffect.DAMAGE:
        at, role = target.key if target else "", _role(caster)
        run_attack(play, Attack(caster.key, weapon, at, role=role, hit=True, reached=PAST_THE_ROLL))
        return
    amount, _ = throw_damage(play, weapon)
    if spell.effect is SpellEffect.HEALING:
        play.say_result(f"{amount:,} HP healed", f"rolled {spell.current_dice}")
        regain_hp(play, (target or caster).character, amount)
        return
    play.say_result(f"Helpless for {counted(amount, 'round')}", f"rolled {spell.current_dice}")
    if target and amount:
        stunned = Condition(name=spell.name, origin=spell.origin, effect=STUNNED, helpless=True)
        give_condition(play, target.key, stunned, rounds=amount)


def _count_a_cast(play: Play, spell: Spell, *, dungeon: str, twist: str) -> None:
    """Record a cast, with its dungeon and twist, and unlock any steps that it earns."""
    play.add(spell, "casts", 1, label="Casts")
    spell = play.add(spell, "progress", 1)
    if dungeon and not any(same_name(dungeon, each) for each in spell.dungeons):
        wording = f"Cast in {counted(len(spell.dungeons) + 1, 'dungeon')}, with {dungeon}"
        spell = play.set(spell, wording, dungeons=(*spell.dungeons, dungeon))
    if twist and (casts := spell.twists.get(twist, 0) + 1) <= CASTS_TO_MASTER:
        told = "mastered" if casts == CASTS_TO_MASTER else f"{casts} of {CASTS_TO_MASTER} casts"
        spell = play.set(spell, f"{twist}: {told}", twists=spell.twists | {twist: casts})
    while (step := spell.next_unlock) and spell.toward(step) >= step.after:
        play.say(f"{spell.name} grows: {at_level(play.scene, spell, step.text)}", Tone.GOOD)
        spell = play.set(spell, "", unlocked=spell.unlocked + 1, progress=0)


def at_level(scene: Scene, spell: Spell, text: str) -> str:
    """Return the text with LVL, and any multiple of it, worked out for the caster."""
    return with_level(text, scene.sheet_of(spell).character.level)


def with_level(text: str, level: int) -> str:
    return _LEVEL.sub(lambda found: f"{level * int(found[1] or 1):,}", text)


def on_rested(play: Play, event: Rested) -> None:
    for spell in play.scene.sheet_of(event.character).all(Spell) if event.is_night else ():
        play.set(spell, f"{spell.name} is ready again", fizzled=False)
