"""Dying: a few rounds in which to throw a natural 20, be stabilised or be healed."""

from characters.rules import roles, vitality
from characters.rules.addons.dismemberment import floored
from characters.rules.combat.turns import is_acting
from characters.rules.conditions import ROUNDS_A_MINUTE, conditions_with, end_effect, give_condition
from characters.rules.events import Expired, WentDown, emit
from characters.rules.roles import Role
from characters.rules.rows import Condition
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from sessions.engine.moves import move
from sessions.engine.rolls import Origin, Tone
from sessions.engine.text.wording import counted

DYING = Condition(
    name="Dying",
    text="You die when the rounds run out. A natural 20 on your turn gets you up with 1 HP.",
    effect="dying",
    helpless=True,
    origin=Origin.RULING,
)
STABLE = Condition(
    name="Stable",
    text="You are senseless until you are healed. Another hit starts you dying again.",
    effect="stable",
    helpless=True,
    origin=Origin.RULING,
)


def begin(play: Play, key: str) -> None:
    sheet = play.scene.sheets[key]
    if conditions_with(sheet, DYING.effect):
        return
    rounds = max(1, play.dice.die(4) + roles.modifier(play.scene, sheet, Role.TOUGHNESS))
    play.say(f"{sheet.name} is dying, and has {counted(rounds, 'round')}", Tone.BAD)
    end_effect(play, key, STABLE.effect)
    give_condition(play, key, DYING, rounds=rounds)
    emit(play, WentDown(sheet.character))


def as_a_turn_begins(play: Play, key: str) -> None:
    if conditions_with(sheet := play.scene.sheets[key], DYING.effect):
        _rises(play, sheet)


def as_time_runs_out(play: Play, event: Expired) -> None:
    """If the calendar took their last rounds at a stroke, each still has its throw."""
    sheet = play.scene.sheets.get(event.condition.owner or "")
    if sheet and event.condition.effect == DYING.effect:
        unthrown = event.condition.rounds - is_acting(play.scene, sheet)
        if not any(_rises(play, sheet) for _ in range(unthrown)):
            vitality.die(play, sheet.character)


def spare_the_last_minute(play: Play) -> None:
    """A minute passes as a fight ends, which would kill the dying before anyone could help."""
    for sheet in play.scene.party:
        for dying in conditions_with(sheet, DYING.effect):
            play.add(dying, "rounds", ROUNDS_A_MINUTE if dying.rounds else 0)


def _is_dying_out_of_turns(scene: Scene, character: Character) -> str | None:
    if (sheet := scene.sheet_of(character)).is_fighting:
        return "In a fight, that is rolled as each turn begins."
    return None if conditions_with(sheet, DYING.effect) else f"{sheet.name} is not dying."


@move("dismemberment.cling", "Cling on for a round", on=Character, guards=[_is_dying_out_of_turns])
def cling(play: Play, character: Character) -> None:
    play.title = "clings to life"
    sheet = play.scene.sheet_of(character)
    if _rises(play, sheet):
        return
    dying = conditions_with(sheet, DYING.effect)[0]
    if dying.rounds == 1:
        vitality.die(play, character)
    else:
        play.add(dying, "rounds", -1, label="Rounds left")


def _rises(play: Play, sheet: Sheet) -> bool:
    verdict = roles.check(play.dice, modifier=0, dc=20)
    result = "up with 1 HP" if verdict.succeeded else "no better"
    play.report(verdict, f"{sheet.name}, dying: {verdict.throw}: {result}", stake="Get up")
    if verdict.succeeded:
        floored.get_up(play, sheet.key)
        vitality.regain_hp(play, sheet.character, 1)
    return verdict.succeeded
