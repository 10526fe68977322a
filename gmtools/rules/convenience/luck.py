"""Rolls that leave a question to chance: Luck, with fleeting Luck added, and X in 6."""

from characters.rules import pools
from characters.rules.catalogue import require_room
from characters.rules.rows import Pool
from characters.rules.scene import Play, Scene
from characters.rules.shared.luck import luck_of
from characters.rules.shared.rolls import Chance
from characters.rules.sheet import Character
from sessions.engine.dice import Dice
from sessions.engine.inputs import Choice, Option, Text
from sessions.engine.moves import By, move
from sessions.engine.records import Table
from sessions.engine.rolls import Origin, Outcome, Tone, Verdict, any_number, roll

YES = Outcome("yes", Tone.GOOD)
YES_BUT = Outcome("yes-but", Tone.OPEN, "Yes, but there is a catch")
NO = Outcome("no", Tone.BAD)
FLEETING = Pool(slug="fleeting-luck", name="Fleeting Luck", origin=Origin.POST, most=20)
_QUESTION = Text("question", "The question", longest=200, required=False)
_HANDY = Chance("a lucky break", "yes", "no", is_welcome=True)
_CHANCES = Choice(
    "chances",
    "Chances in 6",
    options=[Option(str(x), str(x)) for x in range(1, 6)],
    initial="3",
    spread=True,
)


@roll("luck", any_number("luck", "Luck", 12), outcomes=[YES, YES_BUT, NO])
def luck_question(dice: Dice, *, luck: int) -> Verdict:
    """Roll a d20: under the Luck is a yes, and exactly on it is a yes with a catch."""
    throw = dice.die(20)
    return Verdict(YES if throw < luck else YES_BUT if throw == luck else NO, throw, luck)


def _has_luck(scene: Scene, character: Character) -> str | None:
    is_unrolled = luck_of(scene.sheet_of(character)) is None
    return f"{character.name} has not rolled their Luck yet." if is_unrolled else None


@move("convenience.luck", "Ask Luck", guards=[_has_luck], sight=None)
def ask_luck(play: Play, character: Character) -> None:
    sheet = play.scene.sheet_of(character)
    luck, fleeting = luck_of(sheet) or 0, pools.left_in(sheet, FLEETING)
    play.title = "asks their Luck"
    verdict = luck_question(play.dice, luck=luck + fleeting)
    target = f"Luck {luck}" + (f" + {fleeting} fleeting" if fleeting else "")
    play.report(verdict, f"rolled {verdict.throw}, needed under {luck + fleeting} ({target})")


def _has_room_for_more(scene: Scene, character: Character) -> str | None:
    is_full = pools.left_in(scene.sheet_of(character), FLEETING) >= FLEETING.most
    return f"Fleeting Luck stops at {FLEETING.most}." if is_full else None


@move(
    "convenience.award",
    "Award fleeting Luck",
    by=By.GM,
    guards=[_has_room_for_more],
    search_label=FLEETING.name,
)
def award_fleeting(play: Play, character: Character) -> None:
    require_room(play.scene, character.key)
    play.title = "feels lucky"
    pools.add_to(play, character.key, FLEETING, 1)


def _has_fleeting(scene: Scene, character: Character) -> str | None:
    has_some = pools.left_in(scene.sheet_of(character), FLEETING)
    return None if has_some else f"{character.name} has no fleeting Luck."


@move("convenience.fade", "Lose fleeting Luck", guards=[_has_fleeting], search_label=FLEETING.name)
def lose_fleeting(play: Play, character: Character) -> None:
    play.title = "feels less lucky"
    pools.add_to(play, character.key, FLEETING, -1)


@move("convenience.chance", "Roll X in 6", by=By.GM, inputs=[_CHANCES, _QUESTION], sight=None)
def x_in_six(play: Play, table: Table, *, chances: str, question: str) -> None:
    play.title = f"leaves it to chance: “{question}”" if question else "leaves it to chance"
    _HANDY.happens(play, int(chances), 6)
