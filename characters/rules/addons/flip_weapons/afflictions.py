"""What CRASH, LASH and WRAITH leave on their targets, and how that bears on an attack."""

from characters.rules.attacks import Attack
from characters.rules.combat.damage import halved
from characters.rules.combat.stages import roll_to_hit
from characters.rules.conditions import conditions_with, end_effect, give_condition
from characters.rules.rows import Condition
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from characters.rules.vitality import is_down
from sessions.engine.inputs import Choice, Option
from sessions.engine.moves import By, move
from sessions.engine.rolls import Origin


def _affliction(name: str, text: str) -> Condition:
    effect = name.lower().replace(" ", "-")
    return Condition(name=name, text=text, effect=effect, origin=Origin.OURS)


KNOCKED_DOWN = _affliction("Knocked down", "You are getting up. Throw each of your hits again.")
KNOCKED_BACK = _affliction("Knocked back", "You are a few steps from where you stood.")
DISARMED = _affliction("Disarmed", "Your weapon attacks deal half damage.")
TANGLED = _affliction("Tangled", "Each miss against you is thrown again.")
AFRAID = _affliction("Afraid", "Your hand shakes. Throw each of your hits again.")

AFFLICTIONS = (KNOCKED_DOWN, KNOCKED_BACK, DISARMED, TANGLED, AFRAID)
KNOCKS = {"down": KNOCKED_DOWN, "back": KNOCKED_BACK}
SNARES = {"disarm": DISARMED, "tangle": TANGLED, "trip": KNOCKED_DOWN}

WAY = Choice("way", "Which way", options=[Option(way, each.name) for way, each in KNOCKS.items()])


def still_standing(scene: Scene, key: str) -> Sheet | None:
    sheet = scene.sheets.get(key)
    return sheet if sheet and not (sheet.character.retired or is_down(sheet)) else None


def renew(play: Play, key: str, affliction: Condition, *, rounds: int = 1) -> None:
    end_effect(play, key, affliction.effect)
    give_condition(play, key, affliction, rounds=rounds)


def ensnare(play: Play, attack: Attack, snare: str) -> None:
    if still_standing(play.scene, attack.target):
        renew(play, attack.target, SNARES[snare])


def knock(play: Play, attack: Attack) -> None:
    if victim := still_standing(play.scene, attack.target):
        question = f"Does {attack.weapon.name} knock {victim.name} down, or back?"
        answers = [(option.label, {WAY.name: option.value}) for option in WAY.options]
        seats = play.scene.seats_of(victim.character)
        play.ask(question, reel, victim.character, seats=seats, answers=answers)


@move("flip.reel", "Fall or stagger", on=Character, by=By.ANSWER, inputs=[WAY], allows_foes=True)
def reel(play: Play, character: Character, *, way: str) -> None:
    play.title = f"is knocked {way}"
    renew(play, character.key, KNOCKS[way])


def throw_again(play: Play, attack: Attack) -> Attack | None:
    """A hampered attacker must hit twice, and a tangled target be missed twice. The two cancel."""
    attacker, victim = play.scene.sheets[attack.attacker], attack.victim(play.scene)
    hampers = conditions_with(attacker, KNOCKED_DOWN.effect) + conditions_with(
        attacker, AFRAID.effect
    )
    tangles = conditions_with(victim, TANGLED.effect) if victim else []
    causes = hampers if attack.hit else tangles
    if not causes or (hampers and tangles):
        return attack
    play.say(f"{causes[0].name}: once more")
    return roll_to_hit(play, attack)


def halve_if_disarmed(play: Play, attack: Attack) -> Attack:
    attacker = play.scene.sheets.get(attack.attacker)
    if (
        attacker
        and conditions_with(attacker, DISARMED.effect)
        and (attacker.is_foe or attack.weapon.key)
    ):
        return halved(play, attack, DISARMED.name)
    return attack
