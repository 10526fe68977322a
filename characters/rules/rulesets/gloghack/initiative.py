"""Initiative, which orders the round and is lost to damage before health is."""

from msgspec.structs import replace

from characters.rules.attacks import Attack
from characters.rules.events import FightEnding, Joined
from characters.rules.modifiers import Derived, Modifier, Target
from characters.rules.pools import add_to, left_in, set_to
from characters.rules.rows import Pool
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Sheet
from characters.rules.vitality import is_down
from sessions.engine.dice import thrown_for
from sessions.engine.rolls import Origin

POOL = Pool(slug="initiative", name="Initiative", origin=Origin.POST)


def order(scene: Scene, sheet: Sheet) -> tuple[int]:
    return (left_in(sheet, POOL),)


def on_joining(play: Play, event: Joined) -> None:
    """An add-on that has an initiative of its own takes the place of this one."""
    if play.scene.rules.initiative is order:
        with thrown_for(f"{event.character.name}'s initiative"):
            die = Derived((Modifier("", play.dice.die(6)),))
        sheet = play.scene.sheet_of(event.character)
        rolled = die.plus(play.scene.modifiers(sheet, Target.INITIATIVE)).at_least(0)
        play.say(f"{sheet.name}: initiative {rolled.spelt_out}")
        set_to(play, sheet.key, POOL, rolled.total)


def absorb(play: Play, attack: Attack) -> Attack:
    victim = attack.victim(play.scene)
    is_in_use = victim and victim.is_fighting and play.scene.rules.initiative is order
    if not (victim and is_in_use) or is_down(victim) or attack.unreducible:
        return attack
    spent = min(left_in(victim, POOL), attack.damage)
    add_to(play, victim.key, POOL, -spent)
    return replace(attack, damage=attack.damage - spent)


def on_fight_ending(play: Play, event: FightEnding) -> None:
    for sheet in play.scene.party:
        for pool in sheet.marked(Pool, POOL.slug):
            play.remove(pool, "")
