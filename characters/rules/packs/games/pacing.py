"""A game's own initiative, and what its rests heal."""

from collections.abc import Callable
from functools import partial

from characters.rules.effects.fields import Written
from characters.rules.modifiers import Modifier, Sum, rolled
from characters.rules.modules import InitiativeRoll
from characters.rules.packs.games.numbers import Numbers, WithFacts
from characters.rules.packs.games.sums import LARGEST, split_dice
from characters.rules.scene import Play
from characters.rules.sheet import Sheet
from sessions.engine.formulas import formula, within


def initiative_of(numbers: Numbers) -> InitiativeRoll | None:
    rules = numbers.game.initiative
    if rules.roll == "":
        return None
    dice, plain = split_dice(rules.roll)

    def throw(play: Play, sheet: Sheet) -> tuple[int, str]:
        reading = numbers.of(sheet, play.scene)
        bonus = numbers.in_full(Sum().plus(plain(reading)))
        thrown = within(-LARGEST, dice.value(reading, play.dice), LARGEST) if dice else 0
        total = thrown + bonus.total
        return within(-LARGEST, total, LARGEST), rolled(total, bonus) if dice else ""

    # A foe has a middling score in any stat that is not among its numbers, and that is no secret.
    read = {numbers.bonuses.get(name, name) for name in numbers.names_in(rules.roll)}
    public = {"foe", *numbers.stats, *numbers.game.numbers} - numbers.foe_traits.keys()
    return InitiativeRoll(throw, rules.each_round, is_secret=not read <= public)


def healing_of(numbers: Numbers, written: Written) -> Callable[[Play, Sheet], int] | None:
    return None if written == "" else partial(_healing, numbers, written)


def _healing(numbers: Numbers, written: Written, play: Play, sheet: Sheet) -> int:
    most = Modifier("maximum HP", play.scene.max_hp(sheet).total)
    names = WithFacts(numbers.of(sheet, play.scene), {"max_hp": most})
    return within(0, formula(written).value(names, play.dice), LARGEST)
