"""Damage and healing."""

from characters.rules.combat.stages import harm
from characters.rules.scene import Play
from characters.rules.sheet import Character
from characters.rules.vitality import lose_hp, regain_hp
from sessions.engine.inputs import Flag, Number
from sessions.engine.moves import move

AMOUNT = Number("amount", "Amount", least=0, most=9999)
PLAIN = Flag("plain", "Only take off the HP", hint="No rule absorbs it, or rolls for an injury.")


@move("hp.hurt", "Take damage", on=Character, inputs=[AMOUNT, PLAIN], allows_foes=True)
def hurt(play: Play, character: Character, *, amount: int, plain: bool) -> None:
    play.title = f"takes {amount} damage"
    if plain:
        lose_hp(play, character, amount)
    else:
        harm(play, character, amount, "Damage")
    if not play.lines:
        say_if_unchanged(play, character)


@move("hp.heal", "Heal", on=Character, inputs=[AMOUNT], allows_foes=True)
def heal(play: Play, character: Character, *, amount: int) -> None:
    play.title = f"heals {amount}"
    regain_hp(play, character, amount)
    say_if_unchanged(play, character)


def say_if_unchanged(play: Play, character: Character) -> None:
    if play.current(character).hp == character.hp:
        play.say(f"HP stays at {character.hp}", to=play.scene.audience(character))


MOVES = (hurt, heal)
