"""Casting a spell, straight or twisted, and what it does to its target."""

from collections.abc import Sequence

from characters.rules.addons.spells.learning import at_level, count_a_cast
from characters.rules.addons.spells.spell import CASTS_TO_MASTER, Effect, Spell
from characters.rules.attacks import Attack, Weapon
from characters.rules.combat.aiming import can_act, targets_input
from characters.rules.combat.damage import throw_damage
from characters.rules.combat.stages import PAST_THE_ROLL, strike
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
from sessions.engine.text.typed import same_name
from sessions.engine.text.wording import counted

DC = 12
STUNNED = "spellbound"
FAILURES_COUNT = Flag("spells-failures-count", "A failed spell counts as a cast", initial=True)

_TWIST = Text("twist", "Twist", required=False, hint="A use that the spell was not meant for.")


def _asked(scene: Scene, spell: Spell) -> Sequence[Input]:
    asked: list[Input] = []
    if spell.is_aimed:
        asked += targets_input(scene, scene.sheet_of(spell), "Target", many=False, required=False)
    elif spell.effect is Effect.HEALING:
        others = [Option(each.key, each.name) for each in scene.party if each.key != spell.owner]
        options = [Option("", "Yourself"), *others]
        asked.append(Choice("patient", "On", options=options, required=False))
    if spell.counts_dungeons:
        hint = f"Counted so far: {', '.join(spell.dungeons) or 'none'}."
        asked.append(Text("dungeon", "Dungeon, if you are in one", required=False, hint=hint))
    return [*asked, _TWIST]


def _as_known(spell: Spell, twist: str) -> str:
    return next((each for each in spell.twists if twist and same_name(each, twist)), twist)


def _is_awkward(spell: Spell, twist: str) -> bool:
    return bool(twist) and spell.twists.get(_as_known(spell, twist), 0) < CASTS_TO_MASTER


def _warning(scene: Scene, spell: Spell, choices: Choices) -> str:
    return "Disadvantage: both rolls must pass" if _is_awkward(spell, choices["twist"]) else ""


def _is_ready(scene: Scene, spell: Spell) -> str | None:
    return f"{spell.name} has fizzled, and needs a night's rest." if spell.fizzled else None


@move(
    "spells.cast",
    "Cast",
    on=Spell,
    inputs=_asked,
    guards=[_is_ready, can_act],
    sight=None,
    tally=_warning,
    search_label="Spell",
)
def cast(
    play: Play,
    spell: Spell,
    *,
    twist: str,
    dungeon: str = "",
    targets: Sequence[str] = (),
    patient: str = "",
) -> None:
    caster, twist = play.scene.sheet_of(spell), _as_known(spell, twist)
    play.title = f"casts {spell.name}" + (f", twisted: {twist}" if twist else "")
    works = _roll_to_cast(play, caster, has_disadvantage=_is_awkward(spell, twist))
    if not works:
        play.set(spell, f"{spell.name} fizzles until a night's rest", fizzled=True)
    elif not twist:
        play.say(at_level(play.scene, spell, spell.text) or "It works")
    if works or play.scene.option(FAILURES_COUNT):
        count_a_cast(play, spell, dungeon=dungeon, twist=twist)
    target = play.scene.sheets.get("".join(targets) or patient)
    if works and spell.effect is not Effect.NONE and (target or not twist):
        _take_effect(play, spell, caster, target)


def _roll_to_cast(play: Play, caster: Sheet, *, has_disadvantage: bool) -> bool:
    def passes(play: Play, of: str) -> bool:
        return Trial(_role(caster), of, dc=DC).taken_by(play, caster).outcome.tone is Tone.GOOD

    def passes_twice(play: Play) -> bool:
        first, second = passes(play, "first of two"), passes(play, "second of two")
        return first and second

    if has_disadvantage:
        return as_one_roll(play, passes_twice, keep_worst=True, stake="To cast")
    return passes(play, "to cast")


def _role(caster: Sheet) -> Role:
    return Role.AWARENESS if class_of(caster) is Class.CLERIC else Role.INTELLECT


def _take_effect(play: Play, spell: Spell, caster: Sheet, target: Sheet | None) -> None:
    weapon = Weapon(spell.name, ranged=True, dice=spell.present_dice)
    if spell.effect is Effect.DAMAGE:
        at, role = target.key if target else "", _role(caster)
        strike(play, Attack(caster.key, weapon, at, role=role, hit=True, reached=PAST_THE_ROLL))
        return
    amount, _ = throw_damage(play, weapon)
    if spell.effect is Effect.HEALING:
        play.say(f"It heals {amount}")
        regain_hp(play, (target or caster).character, amount)
        return
    play.say(f"Helpless for {counted(amount, 'round')}")
    if target and amount:
        stunned = Condition(name=spell.name, origin=spell.origin, effect=STUNNED, helpless=True)
        give_condition(play, target.key, stunned, rounds=amount)


def on_rested(play: Play, event: Rested) -> None:
    for spell in play.scene.sheet_of(event.character).all(Spell) if event.is_night else ():
        play.set(spell, f"{spell.name} is ready again", fizzled=False)
