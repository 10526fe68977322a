"""The faces that call for a save: PIPE against sleep, and WRAITH against fear."""

from collections.abc import Sequence

from characters.rules.addons.flip_weapons.afflictions import AFRAID, renew
from characters.rules.addons.flip_weapons.flipping import fire, flips_on
from characters.rules.addons.flip_weapons.weapon import FlipWeapon, Quirk, Trigger
from characters.rules.attacks import Attack
from characters.rules.combat.aiming import can_act, targets_input
from characters.rules.conditions import ROUNDS_A_MINUTE, conditions_with, end_effect, give_condition
from characters.rules.roles import Role, Trial, foe_saves
from characters.rules.rows import Condition
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from sessions.engine.inputs import Choice, Input, Number, Option
from sessions.engine.moves import move
from sessions.engine.rolls import Origin

ASLEEP = Condition(
    name="Asleep",
    text="You sleep until you take damage, or someone wakes you.",
    effect="asleep",
    helpless=True,
    origin=Origin.OURS,
)

STAY_AWAKE = Trial(Role.AWARENESS, "to stay awake", is_save=True)
RESIST_FEAR = Trial(Role.CHARM, "to resist fear", is_save=True)


def _listeners(scene: Scene, weapon: FlipWeapon) -> Sequence[Input]:
    label = "Listeners with no speech"
    how_many = Number("listeners", label, least=1, most=30, initial=1)
    return targets_input(scene, scene.sheet_of(weapon), label) or [how_many]


@move(
    "flip.lullaby",
    "Play it",
    on=FlipWeapon,
    inputs=_listeners,
    guards=[flips_on(Trigger.LULLABY), can_act],
    sight=None,
    search_label="Play a lullaby",
)
def lullaby(
    play: Play, weapon: FlipWeapon, *, listeners: int = 0, targets: Sequence[str] = ()
) -> None:
    play.title = f"plays {weapon.up.name}"
    saves = [foe_saves(play, f"Listener {n + 1}", otherwise="sleeps") for n in range(listeners)]
    saves += [_stays_awake(play, play.scene.sheets[key]) for key in targets]
    if any(saves):
        fire(play, weapon, weapon.showing)


def _stays_awake(play: Play, listener: Sheet) -> bool:
    if conditions_with(listener, ASLEEP.effect):
        play.say(f"{listener.name} sleeps on")
        return False
    if not (saved := STAY_AWAKE.taken_by(play, listener).succeeded):
        give_condition(play, listener.key, ASLEEP)
    return saved


def wake_if_hurt(play: Play, attack: Attack) -> Attack:
    if attack.damage:
        end_effect(play, attack.target, ASLEEP.effect)
    return attack


def sleepers(scene: Scene) -> list[Sheet]:
    return [sheet for sheet in scene.present if conditions_with(sheet, ASLEEP.effect)]


def _whom_to_wake(scene: Scene, waker: Character) -> Sequence[Input]:
    options = [Option(sheet.key, sheet.name) for sheet in sleepers(scene)]
    return [Choice("sleeper", "Whom", options=options)]


def _someone_sleeps(scene: Scene, waker: Character) -> str | None:
    return None if sleepers(scene) else "Nobody is asleep."


@move(
    "flip.wake",
    "Wake a sleeper",
    on=Character,
    inputs=_whom_to_wake,
    guards=[_someone_sleeps, can_act],
    allows_foes=True,
)
def wake(play: Play, waker: Character, *, sleeper: str) -> None:
    play.title = f"wakes {play.scene.sheets[sleeper].name}"
    end_effect(play, sleeper, ASLEEP.effect)


def _must_be_dreadful(scene: Scene, weapon: FlipWeapon) -> str | None:
    return None if weapon.up.quirk is Quirk.DREAD else f"{weapon.up.name} frightens nobody."


@move(
    "flip.dread",
    "A foe meets its eyes",
    on=FlipWeapon,
    inputs=lambda scene, weapon: targets_input(scene, scene.sheet_of(weapon), "Who meets them"),
    guards=[_must_be_dreadful],
    sight=None,
)
def dread(play: Play, weapon: FlipWeapon, *, targets: Sequence[str] | None = None) -> None:
    """This is no deed of the bearer's, so it works even while they cannot act."""
    play.title = f"lets {weapon.up.name} stare"
    if not targets:
        foe_saves(play, "The foe", otherwise="is afraid")
    for key in targets or ():
        if not RESIST_FEAR.taken_by(play, play.scene.sheets[key]).succeeded:
            renew(play, key, AFRAID, rounds=ROUNDS_A_MINUTE)


MOVES = (lullaby, wake, dread)
