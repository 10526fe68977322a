"""Hits taken at 0 HP: each is counted, and rolls on the table."""

from collections.abc import Mapping
from typing import Any

from characters.rules import pools, roles
from characters.rules.addons.dismemberment import bands, dying
from characters.rules.addons.dismemberment.rolls import DIE
from characters.rules.attacks import Attack
from characters.rules.combat.stages import strike
from characters.rules.combat.waiting import paused
from characters.rules.events import ReachedZero
from characters.rules.pauses import pause
from characters.rules.roles import Role
from characters.rules.rows import Pool
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Nature, Sheet
from sessions.engine.inputs import Flag
from sessions.engine.moves import By, move
from sessions.engine.rolls import Tone

D30_LEVEL = 5

HITS = Pool(slug="hits-at-zero")
DYING_SOONER = Flag("dying-sooner", "Dying starts one hit earlier")


def uses_the_table(sheet: Sheet) -> bool:
    """Foes, and the bodies that rules make, go down at 0 HP as they would without it."""
    return sheet.character.nature is Nature.PERSON and not sheet.character.retired


def fatal_hit(scene: Scene, sheet: Sheet) -> int:
    """The hit on which dying starts. The one that takes the last HP is hit 0."""
    borne = max(0, roles.modifier(scene, sheet, Role.TOUGHNESS))
    return borne if scene.option(DYING_SOONER) else borne + 1


def at_zero(play: Play, event: ReachedZero) -> bool:
    sheet = play.scene.sheet_of(event.character)
    if not uses_the_table(sheet):
        return False
    pools.set_to(play, sheet.key, HITS, 0)
    if fatal_hit(play.scene, sheet):
        play.say(f"{sheet.name} is at 0 HP. Each further hit rolls on the table", Tone.OPEN)
    else:
        dying.begin(play, sheet.key)
    return True


def after_the_damage(play: Play, attack: Attack) -> Attack | None:
    victim = attack.victim(play.scene)
    if not (victim and uses_the_table(victim) and attack.damage and attack.was_at == 0):
        return attack
    if victim.character.level < D30_LEVEL:
        _take_a_hit(play, victim, attack.damage, die=20)
        return attack
    question = f"{victim.name} takes {attack.damage} damage at 0 HP. Which die?"
    answers = [(option.label, {DIE.name: option.value}) for option in DIE.options]
    pause(play, attack, question, choose_die, victim, answers, otherwise={DIE.name: "20"})
    return None


@move("dismemberment.die", "Roll on the table", on=Character, by=By.ANSWER, inputs=[DIE])
def choose_die(play: Play, character: Character, *, die: str, attack: Mapping[str, Any]) -> None:
    """The blow has landed already, so it rolls even if whoever dealt it has gone."""
    play.title = f"rolls a d{die} on the dismemberment table"
    blow = paused(attack)
    _take_a_hit(play, play.scene.sheet_of(character), blow.damage, die=int(die))
    strike(play, blow)


def _take_a_hit(play: Play, victim: Sheet, damage: int, *, die: int) -> None:
    bands.roll_for(play, victim, damage=damage, die=die)
    victim = play.scene.sheets[victim.key]
    if victim.character.dead or victim.character.hp:
        return
    taken = pools.add_to(play, victim.key, HITS, 1, is_total=True)
    fatal = fatal_hit(play.scene, victim)
    if taken >= fatal:
        dying.begin(play, victim.key)
    else:
        play.say(f"That is hit {taken} at 0 HP. Dying starts on hit {fatal}")
