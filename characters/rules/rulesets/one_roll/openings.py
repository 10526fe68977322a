"""How a fight opens: who is surprised, and who goes before the foes."""

from msgspec.structs import replace

from characters.rules.combat.aiming import can_act
from characters.rules.combat.moves import in_a_fight
from characters.rules.conditions import conditions_with, end_effect, give_condition
from characters.rules.events import Event, FightEnding, Joined, Leaving, Rested
from characters.rules.modifiers import Target
from characters.rules.rows import Condition, Place
from characters.rules.rulesets.one_roll import traits
from characters.rules.rulesets.one_roll.fate import CALL, CALLS, toss, unless
from characters.rules.rulesets.one_roll.numbers import SURPRISED
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from sessions.engine.inputs import Flag
from sessions.engine.moves import By, move
from sessions.engine.panels import Offer
from sessions.engine.records import Table
from sessions.engine.rolls import Origin, Tone

# A place's initiative is 0 until its owner has tossed for it.
BEFORE, WITH_THE_FOES, AFTER = 1, 0, -1

_SURPRISED = Condition(
    name="Surprised",
    text="You lose your next turn, and being wise is no defense until it is over.",
    effect=SURPRISED,
    origin=Origin.RULING,
)
_WARNING = Flag("warned", "The party may tempt fate to avoid it", initial=True)


def standing(scene: Scene, sheet: Sheet) -> int:
    bonus = sum(each.amount for each in scene.modifiers(sheet, Target.INITIATIVE))
    if sheet.is_foe:
        return WITH_THE_FOES + bonus
    has_won = sheet.one(Place).initiative == BEFORE
    return (BEFORE if has_won and not conditions_with(sheet, SURPRISED) else AFTER) + bonus


def _has_not_tossed(scene: Scene, character: Character) -> str | None:
    has_tossed = scene.sheet_of(character).one(Place).initiative
    return f"{character.name} has tossed for that already in this fight." if has_tossed else None


_MAY_GO_FIRST = (in_a_fight, unless(traits.CLUMSY, "go first"), _has_not_tossed, can_act)


@move("one-roll.first", "Go first", on=Character, inputs=[CALL], guards=_MAY_GO_FIRST)
def go_first(play: Play, character: Character, *, side: str) -> None:
    play.title = "tempts fate to go first"
    play.withdraw_prompts(character, go_first)
    has_won = toss(play, side)
    place = play.scene.sheet_of(character).one(Place)
    play.set(place, "", initiative=BEFORE if has_won else AFTER)
    play.say(f"{character.name} goes {'before' if has_won else 'after'} the foes")


def on_joining(play: Play, event: Joined) -> None:
    who = event.character
    play.withdraw_prompts(who, go_first)
    for surprise in conditions_with(play.scene.sheet_of(who), SURPRISED):
        play.set(surprise, "", helpless=True)
    if not (who.is_foe or any(guard(play.scene, who) for guard in _MAY_GO_FIRST)):
        question, seats = f"Does {who.name} go before the foes? Call it.", play.scene.seats_of(who)
        play.ask(question, go_first, who, seats=seats, optional=True, answers=CALLS)


def stop_asking(play: Play, event: Event) -> None:
    for sheet in play.scene.party:
        play.withdraw_prompts(sheet.character, go_first)


def on_fight_ending(play: Play, event: FightEnding) -> None:
    stop_asking(play, event)
    for sheet in play.scene.party:
        end_effect(play, sheet.key, SURPRISED)


def get_over_it(play: Play, event: Leaving | Rested) -> None:
    end_effect(play, event.character.key, SURPRISED)


def _exposed(scene: Scene) -> list[Sheet]:
    return [each for each in scene.party if each.is_fighting or not scene.fight]


def _can_ambush(scene: Scene, table: Table) -> str | None:
    if scene.open_prompts(avoid_surprise, table):
        return "The party has yet to call the last toss."
    return None if _exposed(scene) else "There is nobody to surprise."


@move("one-roll.ambush", "Surprise the party", by=By.GM, inputs=[_WARNING], guards=[_can_ambush])
def ambush(play: Play, table: Table, *, warned: bool) -> None:
    play.title = "springs a surprise"
    if not warned:
        _surprise(play, _exposed(play.scene))
        return
    seats = {seat for each in _exposed(play.scene) for seat in play.scene.seats_of(each.character)}
    play.say("One of the party calls the toss for all", Tone.OPEN)
    question = "Is the party surprised? One of you, call it."
    play.ask(question, avoid_surprise, table, seats=sorted(seats), answers=CALLS)


@move("one-roll.surprise", "Avoid surprise", by=By.ANSWER, inputs=[CALL])
def avoid_surprise(play: Play, table: Table, *, side: str) -> None:
    play.title = "tempts fate to avoid surprise"
    caught = _exposed(play.scene)
    if toss(play, side):
        caught = [each for each in caught if traits.has(each, traits.FOOLISH)]
        play.say("Only the foolish are surprised" if caught else "Nobody is surprised")
    _surprise(play, caught)


def _surprise(play: Play, caught: list[Sheet]) -> None:
    """Outside a fight there is no turn to lose, so it holds nobody up until one starts."""
    for sheet in caught:
        play.withdraw_prompts(sheet.character, go_first)
        if not conditions_with(sheet, SURPRISED):
            give_condition(
                play, sheet.key, replace(_SURPRISED, helpless=sheet.is_fighting), rounds=1
            )


def manoeuvres(scene: Scene, sheet: Sheet) -> list[Offer]:
    if sheet.is_foe:
        return [Offer(ambush, scene.table, asks=True)]
    return [Offer(go_first, sheet.character, asks=True)]


MOVES = (go_first, ambush, avoid_surprise)
