"""Damage, healing and rest."""

from characters.rules.events import Rested, tell
from characters.rules.scene import Play
from characters.rules.sheet import Character
from sessions.engine.inputs import Number
from sessions.engine.moves import move
from sessions.engine.rolls import Tone

AMOUNT = Number("amount", "Amount", least=0, most=9999)


def lose_hp(play: Play, character: Character, amount: int) -> None:
    was_up = play.current(character).hp > 0
    if play.add(character, "hp", -amount, label="HP").hp == 0 and was_up:
        play.say(f"{character.name} is down, and will die if left untended for an hour", Tone.BAD)


def regain_hp(play: Play, character: Character, amount: int) -> None:
    most = play.scene.max_hp(play.scene.sheet_of(character)).total
    play.add(character, "hp", max(0, amount), label="HP", most=most)


@move("hp.hurt", "Take damage", on=Character, inputs=[AMOUNT])
def hurt(play: Play, character: Character, *, amount: int) -> None:
    play.title = f"takes {amount} damage"
    lose_hp(play, character, amount)
    _say_if_unchanged(play, character)


@move("hp.heal", "Heal", on=Character, inputs=[AMOUNT])
def heal(play: Play, character: Character, *, amount: int) -> None:
    play.title = f"heals {amount}"
    regain_hp(play, character, amount)
    _say_if_unchanged(play, character)


def _say_if_unchanged(play: Play, character: Character) -> None:
    if play.current(character).hp == character.hp:
        play.say(f"HP stays at {character.hp}")


@move("rest.breather", "Breather", on=Character)
def take_a_breather(play: Play, character: Character) -> None:
    play.title = "takes a breather"
    play.say("A breather is worth 1 HP")
    regain_hp(play, character, 1)
    _say_if_unchanged(play, character)
    tell(play, Rested(character, is_night=False))


@move("rest.night", "Night's rest", on=Character)
def rest_for_a_night(play: Play, character: Character) -> None:
    play.title = "rests for the night"
    healed = play.dice.die(6)
    play.say(f"The night is worth {healed} HP")
    regain_hp(play, character, healed)
    _say_if_unchanged(play, character)
    tell(play, Rested(character, is_night=True))


MOVES = (hurt, heal, take_a_breather, rest_for_a_night)
