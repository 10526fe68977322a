"""BLADE's trigger. Only the table knows whether a foe who is out was a living person."""

from characters.rules.addons.flip_weapons.flipping import can_flip, fire
from characters.rules.addons.flip_weapons.weapon import FlipWeapon
from characters.rules.scene import Play, Scene
from characters.rules.vitality import delete_character, is_down, is_out
from sessions.engine.moves import By, move
from sessions.engine.refusals import Refusal


def claim(play: Play, weapon_key: str, victim_key: str) -> None:
    """After the weapon has hurt someone, in case that was the end of them."""
    weapon, victim = play.scene.find(weapon_key), play.scene.sheets.get(victim_key)
    if not (victim and isinstance(weapon, FlipWeapon)) or _can_consume(play.scene, weapon):
        return
    if victim.character.dead:
        _vanish(play, weapon, victim.name)
    elif is_out(victim):
        # Only the latest is kept, or a pack of beasts would leave a pile of questions.
        play.withdraw_prompts(weapon)
        question = f"{weapon.up.name} has felled {victim.name}. Did it kill a living person?"
        seats, carried = play.scene.seats_of(weapon), {"victim": victim.key, "name": victim.name}
        play.ask(question, consume, weapon, seats=seats, optional=True, carrying=carried)


def _can_consume(scene: Scene, weapon: FlipWeapon) -> str | None:
    if not weapon.up.flips_on_a_kill or scene.sheet_of(weapon).character.retired:
        return f"{weapon.up.name} cannot do that."
    return can_flip(scene, weapon)


@move(
    "flip.kill",
    "It did",
    on=FlipWeapon,
    by=By.ANSWER,
    guards=[_can_consume],
    search_label="Flip a weapon",
)
def consume(play: Play, weapon: FlipWeapon, *, victim: str, name: str) -> None:
    """The fight may have ended since, and taken the body with it."""
    play.title = f"kills {name} with {weapon.up.name}"
    if body := play.scene.sheets.get(victim):
        if not is_down(body):
            raise Refusal(f"{name} has come round.")
        delete_character(play, body.character)
    _vanish(play, weapon, name)


def _vanish(play: Play, weapon: FlipWeapon, victim: str) -> None:
    play.say(f"{victim} and {weapon.up.name} vanish in red light")
    fire(play, weapon, weapon.showing)
