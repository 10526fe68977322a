"""Actions and reactions: what a fighter has used, and when it comes back."""

from msgspec.structs import replace

from characters.rules.catalogue import give
from characters.rules.combat.aiming import can_act, can_react, react
from characters.rules.combat.moves import in_a_fight
from characters.rules.combat.turns import is_acting
from characters.rules.conditions import conditions_with
from characters.rules.events import Reacting, TurnBegan
from characters.rules.modules import Activity
from characters.rules.roles import Role, score
from characters.rules.rows import Condition
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from sessions.engine.moves import move
from sessions.engine.rolls import Origin, Tone

# These are conditions, and not pools, so that the table can see them on a veiled foe.
REACTED = Condition(
    name="Reacted",
    text="Reacting again before your turn forfeits your next action.",
    origin=Origin.POST,
    effect="reacted",
)
REACTED_TWICE = Condition(
    name="Reacted twice",
    text="Your next action is forfeit, and you cannot react again until then.",
    origin=Origin.POST,
    effect="reacted-twice",
)
OCCUPIED = Condition(
    name="Occupied",
    text="This turn's action is gone.",
    origin=Origin.POST,
    effect="occupied",
    rounds=1,
)
COMMITTED = Condition(
    name="Committed",
    text="You cannot react until after your next action.",
    origin=Origin.POST,
    effect="committed",
    rounds=1,
)
MARKS = (REACTED, REACTED_TWICE, OCCUPIED, COMMITTED)


def awareness(scene: Scene, sheet: Sheet) -> int:
    return score(scene, sheet, Role.AWARENESS)


def hindrance(scene: Scene, sheet: Sheet, activity: Activity) -> str | None:
    if not sheet.is_fighting:
        return None
    # Reacting twice in one's own turn forfeits the next turn's action, and not this one's too.
    is_own_action = activity is Activity.ACTION and is_acting(scene, sheet)
    if conditions_with(sheet, REACTED_TWICE.effect) and not is_own_action:
        return f"{sheet.name} has reacted twice, and forfeited their next action."
    if activity is Activity.REACTION and conditions_with(sheet, COMMITTED.effect):
        return f"{sheet.name} is committed, and cannot react until after their next action."
    if activity is Activity.ACTION and conditions_with(sheet, OCCUPIED.effect):
        return f"{sheet.name} has no action left this turn."
    return None


def on_reacting(play: Play, event: Reacting) -> None:
    sheet = play.scene.sheet_of(event.character)
    if not sheet.is_fighting:
        return
    if conditions_with(sheet, REACTED.effect):
        play.say(f"{sheet.name} reacts a second time, and forfeits their next action", Tone.BAD)
        _unmark(play, sheet.key, REACTED)
        _mark(play, sheet.key, REACTED_TWICE)
    else:
        play.say(f"{sheet.name} has used their reaction")
        _mark(play, sheet.key, REACTED)


def on_turn_beginning(play: Play, event: TurnBegan) -> None:
    sheet = play.scene.sheet_of(event.character)
    _unmark(play, sheet.key, REACTED, REACTED_TWICE)
    if conditions_with(sheet, REACTED_TWICE.effect):
        play.say(f"{sheet.name} has forfeited this action")
        _mark(play, sheet.key, OCCUPIED)


def occupy(play: Play, sheet: Sheet) -> None:
    play.say(f"That takes {sheet.name}'s action")
    _mark(play, sheet.key, OCCUPIED)


def commit(play: Play, sheet: Sheet) -> None:
    """The turn in which they commit does not count, so it lasts through their next."""
    assert play.scene.fight
    play.say(f"{sheet.name} is committed, and cannot react until after their next action")
    _mark(play, sheet.key, replace(COMMITTED, began_on=play.scene.fight.turns_taken))


def start_afresh(play: Play, key: str) -> None:
    _unmark(play, key, *MARKS)


@move("sequences.react", "React", on=Character, guards=[in_a_fight, can_react], allows_foes=True)
def plain_reaction(play: Play, character: Character) -> None:
    play.title = "reacts"
    react(play, play.scene.sheet_of(character))


@move("sequences.commit", "Commit", on=Character, guards=[in_a_fight, can_act], allows_foes=True)
def slow_action(play: Play, character: Character) -> None:
    play.title = "commits to something slow"
    commit(play, play.scene.sheet_of(character))


def _mark(play: Play, key: str, mark: Condition) -> None:
    """Quietly, or a recap would list every reaction among the injuries."""
    _unmark(play, key, mark)
    give(play, mark, to=key, quietly=True)


def _unmark(play: Play, key: str, *marks: Condition) -> None:
    for mark in marks:
        for condition in conditions_with(play.scene.sheets[key], mark.effect):
            play.remove(condition, "")


MOVES = (plain_reaction, slow_action)
