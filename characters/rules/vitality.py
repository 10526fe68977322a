"""Losing and regaining HP, going down, and dying."""

from msgspec.structs import replace

from characters.rules.effects import having, lift
from characters.rules.events import Died, Felled, Healed, tell
from characters.rules.fights.records import Place
from characters.rules.rows import DOWN, Condition
from characters.rules.scene import Play
from characters.rules.sheet import Character, Sheet
from sessions.engine.calendar import HOUR
from sessions.engine.rolls import Origin, Tone


def is_down(sheet: Sheet) -> bool:
    return bool(having(sheet, DOWN))


def lose_hp(play: Play, character: Character, amount: int) -> None:
    """Nothing reduces this, as befits a cost. A blow goes through `attacks.harm`."""
    shift_hp(play, character, -max(0, amount))


def regain_hp(play: Play, character: Character, amount: int) -> None:
    shift_hp(play, character, max(0, amount))


def shift_hp(play: Play, character: Character, amount: int) -> None:
    sheet = play.scene.sheet_of(character)
    was, most = sheet.character.hp, play.scene.max_hp(sheet).total
    label = "HP" if play.scene.rules.shows_hp else ""
    now = play.add(character, "hp", amount, label=label, most=most).hp
    if was and not now:
        sheet, modules = play.scene.sheet_of(character), play.scene.rules.modules
        if character.is_foe or not any(module.at_zero(play, sheet) for module in modules):
            fall(play, sheet)
    elif amount > 0:
        come_round(play, character)


def come_round(play: Play, character: Character) -> None:
    lift(play, character.key, DOWN)
    tell(play, Healed(character))


def fall(play: Play, sheet: Sheet) -> None:
    """A foe is out. A character is down, and has an hour."""
    if is_down(play.scene.sheets[sheet.key]):
        return
    down = Condition(owner=sheet.key, effect=DOWN, helpless=True, origin=Origin.OURS)
    if sheet.is_foe:
        play.say(f"{sheet.name} is out", Tone.GOOD)
        play.create(replace(down, name="Out"), "")
    else:
        play.say(f"{sheet.name} is down, and will die if left untended for an hour", Tone.BAD)
        text = "Any healing brings you round. Until someone tends you, you have an hour."
        ends_at = play.scene.table.from_now(HOUR)
        play.create(replace(down, name="Down", text=text, ends_at=ends_at), "")
    tell(play, Felled(sheet.character))


def die(play: Play, character: Character) -> None:
    """The sheet is kept, and its gear is there for the party to take."""
    tell(play, Died(character))
    if not (sheet := play.scene.sheets.get(character.key)):
        return
    play.say(f"{character.name} is dead", Tone.BAD)
    for record in sheet.records:
        play.withdraw_prompts(record)
    # The dead owe no effect its cost, so these go without a word to the rules that made them.
    for row in (*sheet.all(Place), *(each for each in sheet.all(Condition) if each.effect)):
        play.remove(row, "")
    play.add(character, "hp", -sheet.character.hp)
    play.set(character, "", retired=True, dead=True)


def dissolve(play: Play, character: Character) -> None:
    """Take a foe, or a body that was only ever passing, out of the campaign altogether."""
    stowed = (each for each in play.scene.stowed if character.key in each.needs)
    for record in (*stowed, *play.scene.sheet_of(character).rows):
        play.remove(record, "")
    play.remove(character, "")
