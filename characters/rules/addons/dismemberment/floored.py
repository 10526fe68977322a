"""The defeated and the supine, and how they get up by themselves."""

from characters.rules.addons.dismemberment.rolls import USUAL_DC
from characters.rules.catalogue import Catalogue
from characters.rules.combat.turns import is_acting
from characters.rules.conditions import conditions_with, end_effect, give_condition
from characters.rules.modules import Activity
from characters.rules.roles import Role, Trial
from characters.rules.rows import Condition
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from sessions.engine.calendar import DAY
from sessions.engine.moves import move
from sessions.engine.rolls import Origin

DEFEATED = Condition(
    name="Defeated",
    text="You are out of it until you pass a charm check, or someone splashes you.",
    effect="defeated",
    helpless=True,
    origin=Origin.POST,
)
# Its `amount` counts this turn's tries at standing.
SUPINE = Condition(
    name="Supine",
    text="You can only react until you pass a strength check, or someone rallies you.",
    effect="supine",
    origin=Origin.POST,
)

MARKS = Catalogue.load(Condition(), "characters.rules.addons.dismemberment", "marks.toml")
CONCUSSION, SCAR = MARKS.rows

COME_ROUND = Trial(Role.CHARM, "to come round", USUAL_DC)
STAND_UP = Trial(Role.STRENGTH, "to stand up", USUAL_DC)


def defeat(play: Play, victim: Sheet) -> None:
    if not conditions_with(victim, DEFEATED.effect):
        give_condition(play, victim.key, DEFEATED)
    mark = play.dice.pick(MARKS.rows)
    play.say(f"It leaves a {mark.name.lower()}")
    if mark is CONCUSSION:
        end_effect(play, victim.key, CONCUSSION.effect)
        give_condition(play, victim.key, CONCUSSION, minutes=DAY)
    else:
        give_condition(play, victim.key, SCAR)


def knock_down(play: Play, victim: Sheet) -> None:
    if not conditions_with(victim, SUPINE.effect):
        give_condition(play, victim.key, SUPINE)


def get_up(play: Play, key: str) -> None:
    end_effect(play, key, DEFEATED.effect)
    end_effect(play, key, SUPINE.effect)


def hindrance(scene: Scene, sheet: Sheet, activity: Activity) -> str | None:
    is_stuck = activity is Activity.ACTION and conditions_with(sheet, SUPINE.effect)
    return f"{sheet.name} must stand up first." if is_stuck else None


def as_a_turn_begins(play: Play, key: str) -> None:
    sheet = play.scene.sheets[key]
    for supine in conditions_with(sheet, SUPINE.effect):
        play.add(supine, "amount", -supine.amount)
    if not _cannot_shake_off(sheet, DEFEATED):
        _try_to_shake_off(play, sheet, DEFEATED, COME_ROUND)


def _cannot_shake_off(sheet: Sheet, state: Condition) -> str | None:
    if not conditions_with(sheet, state.effect):
        return f"{sheet.name} is not {state.name.lower()}."
    worse = (each for each in sheet.all(Condition) if each.helpless and each.effect != state.effect)
    return next((f"{sheet.name} cannot act: {each.name}." for each in worse), None)


def _try_to_shake_off(play: Play, sheet: Sheet, state: Condition, trial: Trial) -> None:
    if trial.taken_by(play, sheet).succeeded:
        end_effect(play, sheet.key, state.effect)


def _can_come_round(scene: Scene, character: Character) -> str | None:
    if (sheet := scene.sheet_of(character)).is_fighting:
        return "In a fight, that is rolled as each turn begins."
    return _cannot_shake_off(sheet, DEFEATED)


@move("dismemberment.come-round", "Come round", on=Character, guards=[_can_come_round])
def come_round(play: Play, character: Character) -> None:
    play.title = "tries to come round"
    _try_to_shake_off(play, play.scene.sheet_of(character), DEFEATED, COME_ROUND)


def _can_stand(scene: Scene, character: Character) -> str | None:
    sheet = scene.sheet_of(character)
    has_tried = any(supine.amount for supine in conditions_with(sheet, SUPINE.effect))
    if sheet.is_fighting and (has_tried or not is_acting(scene, sheet)):
        return f"{sheet.name} can try once on each of their turns."
    return _cannot_shake_off(sheet, SUPINE)


@move("dismemberment.stand", "Stand up", on=Character, guards=[_can_stand])
def stand(play: Play, character: Character) -> None:
    play.title = "tries to stand up"
    sheet = play.scene.sheet_of(character)
    for supine in conditions_with(sheet, SUPINE.effect):
        play.add(supine, "amount", 1)
    _try_to_shake_off(play, sheet, SUPINE, STAND_UP)


MOVES = (come_round, stand)
