"""The Crocodile's beast. It has a foe's numbers, so the GM runs it at its bearer's word."""

from msgspec.structs import replace

from characters.rules.addons.orbs.orb import Orb
from characters.rules.combat import foes, moves, turns
from characters.rules.conditions import conditions_with, give_condition
from characters.rules.rows import Condition, Profile
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Sheet
from sessions.engine.rolls import Origin

BOUND = "orb-beast"

_BEAST = Profile(name="Shadow beast", hp=30, damage="2d6")


def call_up(play: Play, orb: Orb) -> None:
    """Into its bearer's fight, unless it is there already or there is no room."""
    scene, bearer = play.scene, play.scene.sheet_of(orb)
    is_full = len(scene.fighters) >= turns.MOST_FIGHTERS
    if not bearer.is_fighting or is_full or _beasts(scene, orb.key):
        return
    numbers = {each.name: each.initial for each in scene.rules.ruleset.foe_traits}
    beast = foes.embody(play, replace(_BEAST, numbers=numbers), _BEAST.name)
    play.set(beast.character, "", shown=True)
    bound = Condition(name=f"Obeys {bearer.name}", effect=BOUND, source=orb.key, origin=Origin.OURS)
    give_condition(play, beast.key, bound)
    turns.join(play, play.scene.sheets[beast.key])


def send_away(play: Play, orb_key: str) -> None:
    title = play.title
    for beast in _beasts(play.scene, orb_key):
        moves.leave.rule(play, beast.character)
    play.title = title


def _beasts(scene: Scene, orb_key: str) -> list[Sheet]:
    return [
        it
        for it in scene.present
        if any(each.source == orb_key for each in conditions_with(it, BOUND))
    ]
