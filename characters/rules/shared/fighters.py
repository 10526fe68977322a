"""The house rule by which check numbers take the place of a fighter's attack bonus."""

from characters.rules.creation.classes import Class, class_of
from characters.rules.scene import Scene
from characters.rules.sheet import Sheet
from sessions.engine.inputs import Flag

FIGHTERS_STEP_UP = Flag(
    "check-numbers-fighters", "Fighters get +1d in combat, instead of their level", initial=True
)


def steps_up_in_combat(scene: Scene, sheet: Sheet) -> bool:
    is_offered = any(FIGHTERS_STEP_UP in addon.options for addon in scene.rules.addons)
    return class_of(sheet) is Class.FIGHTER and is_offered and bool(scene.option(FIGHTERS_STEP_UP))
