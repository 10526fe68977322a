"""Being defeated, supine or dying, and recovering from that, unaided or with an ally's help."""

from characters.rules import conditions, roles, vitality
from characters.rules.addons.dismemberment import losing_it
from characters.rules.addons.dismemberment.losing_it import LOSING_IT, USUAL_DC
from characters.rules.catalogue import Catalogue
from characters.rules.combat.aiming import why_not_act
from characters.rules.combat.turns import is_acting
from characters.rules.conditions import conditions_with, end_effect, give_condition, give_once
from characters.rules.events import Expired, TurnBegan, WentDown, emit
from characters.rules.modules import Activity
from characters.rules.roles import Role, Trial
from characters.rules.rows import Condition
from characters.rules.scene import Play, Scene
from characters.rules.shared.injuries import is_reworded, roll_injury
from characters.rules.sheet import Character, Sheet
from sessions.engine.calendar import DAY
from sessions.engine.inputs import Choice, Input, Option
from sessions.engine.moves import Guard, move
from sessions.engine.rolls import Origin, Tone
from sessions.engine.text import counted

DEFEATED = Condition.define(
    "Defeated",
    "You are out of it until you pass a charm check, or someone splashes you.",
    helpless=True,
)
# Its `amount` counts this turn's tries at standing.
SUPINE = Condition.define(
    "Supine", "You can only react until you pass a strength check, or someone rallies you."
)
DYING = Condition.define(
    "Dying",
    "You die when the rounds run out. A natural 20 on your turn gets you up with 1 HP.",
    Origin.RULING,
    helpless=True,
)
STABLE = Condition.define(
    "Stable",
    "You are senseless until you are healed. Another hit starts you dying again.",
    Origin.RULING,
    helpless=True,
)
CONDITIONS = (DYING, STABLE, DEFEATED, SUPINE)

MARKS = Catalogue.load(Condition(), __package__, "marks.toml")
CONCUSSION = "concussion"  # The effect of the mark that lasts only a day.

COME_ROUND = Trial(Role.CHARM, "to come round", USUAL_DC)
STAND_UP = Trial(Role.STRENGTH, "to stand up", USUAL_DC)
FIRST_AID = Trial(Role.INTELLECT, "to stabilise", 15)

_ROLLED_EACH_TURN = "In a fight, that is rolled as each turn begins."


def defeat(play: Play, victim: Sheet, defeated: Condition) -> None:
    """Give the victim the campaign's wording of Defeated, and a mark such as a scar."""
    give_once(play, victim, defeated)
    if not (mark := roll_injury(play, MARKS)):
        return
    play.say(f"It leaves a {f'mark: {mark.name}' if is_reworded(mark) else mark.name.lower()}")
    if mark.effect == CONCUSSION:
        end_effect(play, victim.key, CONCUSSION)
    give_condition(play, victim.key, mark, minutes=DAY if mark.effect == CONCUSSION else None)


def hindrance(scene: Scene, sheet: Sheet, activity: Activity) -> str | None:
    is_stuck = activity is Activity.ACTION and conditions_with(sheet, SUPINE.effect)
    return f"{sheet.name} must stand up first." if is_stuck else None


def on_turn_began(play: Play, event: TurnBegan) -> None:
    """Roll for the dying and the defeated, and give the supine a new try at standing."""
    key = event.character.key
    if conditions_with(sheet := play.scene.sheets[key], DYING.effect):
        _roll_to_rise(play, sheet)
    sheet = play.scene.sheets[key]
    for supine in conditions_with(sheet, SUPINE.effect):
        play.add(supine, "amount", -supine.amount)
    if not _why_not_shake_off(sheet, DEFEATED):
        _try_to_shake_off(play, sheet, DEFEATED, COME_ROUND)


def _why_not_shake_off(sheet: Sheet, state: Condition) -> str | None:
    if not conditions_with(sheet, state.effect):
        return f"{sheet.name} is not {state.name.lower()}."
    worse = (each for each in sheet.all(Condition) if each.helpless and each.effect != state.effect)
    return next((f"{sheet.name} cannot act: {each.name}." for each in worse), None)


def _try_to_shake_off(play: Play, sheet: Sheet, state: Condition, trial: Trial) -> None:
    if trial.taken_by(play, sheet).succeeded:
        end_effect(play, sheet.key, state.effect)


def _must_be_defeated(scene: Scene, character: Character) -> str | None:
    if (sheet := scene.sheet_of(character)).is_fighting:
        return _ROLLED_EACH_TURN
    return _why_not_shake_off(sheet, DEFEATED)


@move("dismemberment.come-round", "Come round", guards=[_must_be_defeated])
def come_round(play: Play, character: Character) -> None:
    play.title = "tries to come round"
    _try_to_shake_off(play, play.scene.sheet_of(character), DEFEATED, COME_ROUND)


def _must_be_able_to_stand(scene: Scene, character: Character) -> str | None:
    sheet = scene.sheet_of(character)
    has_tried = any(supine.amount for supine in conditions_with(sheet, SUPINE.effect))
    if sheet.is_fighting and (has_tried or not is_acting(scene, sheet)):
        return f"{sheet.name} can try once on each of their turns."
    return _why_not_shake_off(sheet, SUPINE)


@move("dismemberment.stand", "Stand up", guards=[_must_be_able_to_stand])
def stand(play: Play, character: Character) -> None:
    play.title = "tries to stand up"
    sheet = play.scene.sheet_of(character)
    for supine in conditions_with(sheet, SUPINE.effect):
        play.add(supine, "amount", 1)
    _try_to_shake_off(play, sheet, SUPINE, STAND_UP)


def start_dying(play: Play, key: str) -> None:
    sheet = play.scene.sheets[key]
    if conditions_with(sheet, DYING.effect):
        return
    rounds = max(1, play.dice.die(4) + roles.modifier(play.scene, sheet, Role.TOUGHNESS))
    play.say(f"{sheet.name} is dying, and has {counted(rounds, 'round')}", Tone.BAD)
    end_effect(play, key, STABLE.effect)
    give_condition(play, key, DYING, rounds=rounds)
    emit(play, WentDown(sheet.character))


def on_expired(play: Play, event: Expired) -> None:
    """Kill a dying character whose time is up, after a throw for each round that was skipped."""
    sheet = play.scene.sheets.get(event.condition.owner or "")
    if sheet and event.condition.effect == DYING.effect:
        unthrown = event.condition.rounds - is_acting(play.scene, sheet)
        if not any(_roll_to_rise(play, sheet) for _ in range(unthrown)):
            vitality.kill(play, sheet.character)


def add_a_minute_to_live(play: Play) -> None:
    """Offset the minute that passes as a fight ends, so that the dying can still be helped."""
    for sheet in play.scene.party:
        for dying in conditions_with(sheet, DYING.effect):
            play.add(dying, "rounds", conditions.ROUNDS_A_MINUTE if dying.rounds else 0)


def _must_be_dying(scene: Scene, character: Character) -> str | None:
    if (sheet := scene.sheet_of(character)).is_fighting:
        return _ROLLED_EACH_TURN
    return None if conditions_with(sheet, DYING.effect) else f"{sheet.name} is not dying."


@move("dismemberment.cling", "Cling on for a round", guards=[_must_be_dying])
def cling(play: Play, character: Character) -> None:
    play.title = "clings to life"
    sheet = play.scene.sheet_of(character)
    if _roll_to_rise(play, sheet):
        return
    dying = conditions_with(sheet, DYING.effect)[0]
    if dying.rounds == 1:
        vitality.kill(play, character)
    else:
        play.add(dying, "rounds", -1, label="Rounds left")


def _roll_to_rise(play: Play, sheet: Sheet) -> bool:
    """Roll for a natural 20, which gets the character up with 1 HP, and return whether it came."""
    verdict = roles.check(play.dice, modifier=0, dc=20)
    headline = f"{sheet.name} is {'up with 1 HP' if verdict.succeeded else 'still dying'}"
    play.report(verdict, f"rolled {verdict.throw}, needed 20", headline=headline, stake="Get up")
    if verdict.succeeded:
        end_effect(play, sheet.key, DEFEATED.effect)
        end_effect(play, sheet.key, SUPINE.effect)
        vitality.regain_hp(play, sheet.character, 1)
    return verdict.succeeded


def patients(scene: Scene, effect: str) -> list[Sheet]:
    """Return the party members who have the condition, which may include the carer."""
    return [sheet for sheet in scene.party if conditions_with(sheet, effect)]


def _must_be_able_to_help(scene: Scene, carer: Character) -> str | None:
    if losing_it.lost_it_as(scene.sheet_of(carer), losing_it.RAVING):
        return f"{carer.name} is raving, and is no help to anyone."
    return why_not_act(scene, carer)


def _must_be_able_to_rouse(scene: Scene, carer: Character) -> str | None:
    """Require that the carer can help. Even a childlike one can splash and rally."""
    if losing_it.lost_it_as(sheet := scene.sheet_of(carer), losing_it.CHILDLIKE):
        return losing_it.other_hindrance(scene, sheet)
    return _must_be_able_to_help(scene, carer)


def _must_be_able_to_drug(scene: Scene, carer: Character) -> str | None:
    """Allow a carer who is Losing It, or one gory death could leave a whole party beyond help."""
    return losing_it.other_hindrance(scene, scene.sheet_of(carer))


def _remedy(name: str, label: str, effect: str, guard: Guard) -> move:
    """Declare a move that treats a patient who has a condition with that effect."""

    def inputs(scene: Scene, carer: Character) -> list[Input]:
        options = [Option(sheet.key, sheet.name) for sheet in patients(scene, effect)]
        return [Choice("patient", "Whom", options=options)]

    def must_be_needed(scene: Scene, carer: Character) -> str | None:
        return None if patients(scene, effect) else "Nobody needs that."

    return move(name, label, inputs=inputs, guards=[must_be_needed, guard])


@_remedy("dismemberment.stabilise", "Stabilise", DYING.effect, _must_be_able_to_help)
def stabilise(play: Play, carer: Character, *, patient: str) -> None:
    play.title = f"tries to stabilise {play.scene.sheets[patient].name}"
    if FIRST_AID.taken_by(play, play.scene.sheet_of(carer)).succeeded:
        end_effect(play, patient, DYING.effect)
        give_condition(play, patient, STABLE)


@_remedy("dismemberment.splash", "Splash", DEFEATED.effect, _must_be_able_to_rouse)
def splash(play: Play, carer: Character, *, patient: str) -> None:
    play.title = f"splashes {play.scene.sheets[patient].name}"
    end_effect(play, patient, DEFEATED.effect)


@_remedy("dismemberment.rally", "Rally", SUPINE.effect, _must_be_able_to_rouse)
def rally(play: Play, carer: Character, *, patient: str) -> None:
    play.title = f"rallies {play.scene.sheets[patient].name}"
    end_effect(play, patient, SUPINE.effect)


@_remedy("dismemberment.drug", "Drug", LOSING_IT, _must_be_able_to_drug)
def drug(play: Play, carer: Character, *, patient: str) -> None:
    for_whom = "" if patient == carer.key else f" for {play.scene.sheets[patient].name}"
    play.title = f"finds some good drugs{for_whom}"
    end_effect(play, patient, LOSING_IT)


REMEDIES = {DYING.effect: stabilise, DEFEATED.effect: splash, SUPINE.effect: rally, LOSING_IT: drug}
