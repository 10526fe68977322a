"""Actions and reactions: what a fighter has used, and when it comes back."""

from msgspec.structs import replace

from characters.rules.catalogue import give
from characters.rules.combat.aiming import react, why_not_act, why_not_react
from characters.rules.combat.moves import must_be_fighting
from characters.rules.combat.turns import is_acting
from characters.rules.conditions import conditions_with
from characters.rules.events import Reacting, TurnBegan
from characters.rules.modules import Activity
from characters.rules.rows import Condition
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from sessions.engine.moves import move
from sessions.engine.rolls import Tone

# These are conditions, and not pools, so that players can see them on a foe with hidden numbers.
REACTED = Condition.define("Reacted", "Reacting again before your turn forfeits your next action.")
REACTED_TWICE = Condition.define(
    "Reacted twice", "Your next action is forfeit, and you cannot react again until then."
)
OCCUPIED = Condition.define("Occupied", "This turn's action is gone.", rounds=1)
COMMITTED = Condition.define(
    "Committed", "You cannot react until after your next action.", rounds=1
)
CONDITIONS = (REACTED, REACTED_TWICE, OCCUPIED, COMMITTED)


def hindrance(scene: Scene, sheet: Sheet, activity: Activity) -> str | None:
    """Return why the fighter has no action or reaction left, if they have none."""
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
        clear(play, sheet.key, REACTED)
        _give_quietly(play, sheet.key, REACTED_TWICE)
    else:
        play.say(f"{sheet.name} has used their reaction")
        _give_quietly(play, sheet.key, REACTED)


def on_turn_began(play: Play, event: TurnBegan) -> None:
    sheet = play.scene.sheet_of(event.character)
    clear(play, sheet.key, REACTED, REACTED_TWICE)
    if conditions_with(sheet, REACTED_TWICE.effect):
        play.say(f"{sheet.name} has forfeited this action")
        _give_quietly(play, sheet.key, OCCUPIED)


def use_action(play: Play, sheet: Sheet) -> None:
    play.say(f"That takes {sheet.name}'s action")
    _give_quietly(play, sheet.key, OCCUPIED)


def commit(play: Play, sheet: Sheet) -> None:
    """Bar the fighter from reacting until the end of their next turn."""
    assert play.scene.fight
    play.say(f"{sheet.name} is committed, and cannot react until after their next action")
    _give_quietly(play, sheet.key, replace(COMMITTED, began_on=play.scene.fight.turns_taken))


@move("sequences.react", "React", guards=[must_be_fighting, why_not_react], allows_foes=True)
def react_move(play: Play, character: Character) -> None:
    play.title = "reacts"
    react(play, play.scene.sheet_of(character))


@move("sequences.commit", "Commit", guards=[must_be_fighting, why_not_act], allows_foes=True)
def commit_move(play: Play, character: Character) -> None:
    play.title = "commits to something slow"
    commit(play, play.scene.sheet_of(character))


def _give_quietly(play: Play, key: str, condition: Condition) -> None:
    """Give the condition without a line, because a recap would list it among the injuries."""
    clear(play, key, condition)
    give(play, condition, to=key, quietly=True)


def clear(play: Play, key: str, *conditions: Condition) -> None:
    """Remove any of these conditions that the fighter has, without a line."""
    for condition in conditions:
        for each in conditions_with(play.scene.sheets[key], condition.effect):
            play.remove(each, "")
