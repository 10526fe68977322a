"""Damage, healing and rest."""

from characters.rules.attacks import harm
from characters.rules.events import Rested, tell
from characters.rules.scene import Play
from characters.rules.sheet import Character
from characters.rules.vitality import lose_hp, regain_hp
from sessions.engine.inputs import Flag, Number
from sessions.engine.moves import move

NIGHT_DIE = 6

AMOUNT = Number("amount", "Amount", least=0, most=9999)
PLAIN = Flag("plain", "Only take off the HP", hint="No rule absorbs it, or rolls for an injury.")


@move("hp.hurt", "Take damage", on=Character, inputs=[AMOUNT, PLAIN], even_foes=True)
def hurt(play: Play, character: Character, *, amount: int, plain: bool) -> None:
    play.title = f"takes {amount} damage"
    if plain:
        lose_hp(play, character, amount)
    else:
        harm(play, character, amount, "Damage")
    if not play.lines:
        _say_if_unchanged(play, character)


@move("hp.heal", "Heal", on=Character, inputs=[AMOUNT], even_foes=True)
def heal(play: Play, character: Character, *, amount: int) -> None:
    play.title = f"heals {amount}"
    regain_hp(play, character, amount)
    _say_if_unchanged(play, character)


def _say_if_unchanged(play: Play, character: Character) -> None:
    if play.current(character).hp == character.hp:
        play.say(f"HP stays at {character.hp}", to=play.scene.audience(character))


@move("rest.breather", "Breather", on=Character)
def take_a_breather(play: Play, character: Character) -> None:
    play.title = "takes a breather"
    if play.scene.rules.shows_hp:
        play.say("A breather is worth 1 HP")
        regain_hp(play, character, 1)
        _say_if_unchanged(play, character)
    tell(play, Rested(character, is_night=False))


@move("rest.night", "Night's rest", on=Character)
def rest_for_a_night(play: Play, character: Character) -> None:
    play.title = "rests for the night"
    if play.scene.rules.shows_hp:
        healed = play.dice.die(NIGHT_DIE)
        play.say(f"The night is worth {healed} HP")
        regain_hp(play, character, healed)
        _say_if_unchanged(play, character)
    tell(play, Rested(character, is_night=True))


MOVES = (hurt, heal, take_a_breather, rest_for_a_night)
