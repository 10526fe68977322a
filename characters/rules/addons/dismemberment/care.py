"""What an ally's action can do: stabilise, splash, rally and drug."""

from collections.abc import Callable, Sequence

from characters.rules.addons.dismemberment import ways
from characters.rules.addons.dismemberment.dying import DYING, STABLE
from characters.rules.addons.dismemberment.floored import DEFEATED, SUPINE
from characters.rules.addons.dismemberment.panic import LOSING_IT
from characters.rules.combat.aiming import can_act
from characters.rules.conditions import conditions_with, end_effect, give_condition
from characters.rules.roles import Role, Trial
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from sessions.engine.inputs import Choice, Input, Option
from sessions.engine.moves import Guard, Move, move

FIRST_AID = Trial(Role.INTELLECT, "to stabilise", 15)


def patients(scene: Scene, effect: str) -> list[Sheet]:
    """The carer may be one, but only Losing It leaves them able to treat themselves."""
    return [sheet for sheet in scene.party if conditions_with(sheet, effect)]


def _can_help(scene: Scene, carer: Character) -> str | None:
    if ways.lost_to(scene.sheet_of(carer), ways.RAVING):
        return f"{carer.name} is raving, and is no help to anyone."
    return can_act(scene, carer)


def _can_rouse(scene: Scene, carer: Character) -> str | None:
    """A child could do it."""
    if ways.lost_to(sheet := scene.sheet_of(carer), ways.CHILDLIKE):
        return ways.other_hindrance(scene, sheet)
    return _can_help(scene, carer)


def _can_drug(scene: Scene, carer: Character) -> str | None:
    """Losing It is no bar, or one gory death could leave a whole party beyond help."""
    return ways.other_hindrance(scene, scene.sheet_of(carer))


def _care(name: str, label: str, *, of: str, able: Guard) -> Callable[[Callable[..., None]], Move]:
    def whom(scene: Scene, carer: Character) -> Sequence[Input]:
        options = [Option(sheet.key, sheet.name) for sheet in patients(scene, of)]
        return [Choice("patient", "Whom", options=options)]

    def is_needed(scene: Scene, carer: Character) -> str | None:
        return None if patients(scene, of) else "Nobody needs that."

    return move(name, label, on=Character, inputs=whom, guards=[is_needed, able])


@_care("dismemberment.stabilise", "Stabilise", of=DYING.effect, able=_can_help)
def stabilise(play: Play, carer: Character, *, patient: str) -> None:
    play.title = f"tries to stabilise {play.scene.sheets[patient].name}"
    if FIRST_AID.taken_by(play, play.scene.sheet_of(carer)).succeeded:
        end_effect(play, patient, DYING.effect)
        give_condition(play, patient, STABLE)


@_care("dismemberment.splash", "Splash", of=DEFEATED.effect, able=_can_rouse)
def splash(play: Play, carer: Character, *, patient: str) -> None:
    play.title = f"splashes {play.scene.sheets[patient].name}"
    end_effect(play, patient, DEFEATED.effect)


@_care("dismemberment.rally", "Rally", of=SUPINE.effect, able=_can_rouse)
def rally(play: Play, carer: Character, *, patient: str) -> None:
    play.title = f"rallies {play.scene.sheets[patient].name}"
    end_effect(play, patient, SUPINE.effect)


@_care("dismemberment.drug", "Drug", of=LOSING_IT, able=_can_drug)
def drug(play: Play, carer: Character, *, patient: str) -> None:
    for_whom = "" if patient == carer.key else f" for {play.scene.sheets[patient].name}"
    play.title = f"finds some good drugs{for_whom}"
    end_effect(play, patient, LOSING_IT)


REMEDIES = {DYING.effect: stabilise, DEFEATED.effect: splash, SUPINE.effect: rally, LOSING_IT: drug}
MOVES = tuple(REMEDIES.values())
