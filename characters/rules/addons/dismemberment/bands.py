"""What each band of the table does."""

from characters.rules import vitality
from characters.rules.addons.dismemberment import floored, inspiration, panic, rolls
from characters.rules.catalogue import Catalogue
from characters.rules.conditions import give_condition
from characters.rules.roles import Role
from characters.rules.rows import Condition
from characters.rules.scene import Play
from characters.rules.sheet import Sheet
from sessions.engine.dice import thrown_for
from sessions.engine.inputs import Flag

LOSSES = Catalogue.load(Condition(), "characters.rules.addons.dismemberment", "losses.toml")

FIXED_MAIMING_DC = Flag("fixed-maiming-dc", "The maimed check against DC 12, not the table's roll")


def roll_for(play: Play, victim: Sheet, *, damage: int, die: int) -> None:
    with thrown_for(f"{victim.name}, hit at 0 HP"):
        verdict = rolls.dismember(play.dice, damage=damage, die=die)
    is_natural = verdict.outcome in (rolls.DEATH, rolls.FINE)
    working = f"natural {verdict.throw}" if is_natural else f"d{die} - {damage} = {verdict.throw}"
    play.report(verdict, f"{victim.name}, hit at 0 HP: {working}: {verdict.outcome.id}")
    match verdict.outcome:
        case rolls.DEATH:
            panic.ask_the_witnesses(play, victim)
            vitality.die(play, victim.character)
        case rolls.MAIMED:
            _maim(play, victim, result=verdict.throw)
        case rolls.DEFEATED:
            floored.defeat(play, victim)
        case rolls.SUPINE:
            floored.knock_down(play, victim)
        case rolls.FINE:
            inspiration.shrug_it_off(play, victim)


def _maim(play: Play, victim: Sheet, *, result: int) -> None:
    with thrown_for(f"What {victim.name} loses"):
        loss = play.dice.pick(LOSSES.rows)
    play.say(f"Maimed: {loss.name}")
    give_condition(play, victim.key, loss)
    dc = rolls.USUAL_DC if play.scene.option(FIXED_MAIMING_DC) else result
    panic.hold_together(play, victim, Role.CHARM, dc=dc)
