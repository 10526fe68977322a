"""The rolls that a pack declares, by the names that a command gives them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from characters.rules.acting.rolls import MOST_AT_ONCE, own_roll, pool_dice
from characters.rules.effects import Action, DicePool
from characters.rules.effects.names import identifier
from characters.rules.effects.parts import USE
from characters.rules.packs.games.dice import GameDice
from characters.rules.packs.games.numbers import Numbers
from characters.rules.packs.lists import Fit
from characters.rules.packs.naming import effects_in
from characters.rules.packs.schema import PackFoe, id_from
from characters.rules.sheet import Row
from sessions.engine.dice import Dice
from sessions.engine.formulas import formula
from sessions.engine.inputs import Number
from sessions.engine.rolls import Roll, Verdict, any_number


def rolls_in(fits: Sequence[Fit]) -> dict[str, Roll[...]]:
    """Return a game's rolls, each pool of dice, and each effect's roll that is a comparison."""
    pack = fits[0].pack
    found = dict(_rolls_of_game(fits[0]))
    rows = {each.path: each.row for fit in fits for each in fit.written if each.row}
    bearers: list[Row | PackFoe] = [it for each in rows.values() for it in (each, *each.brings)]
    bearers += pack.foes
    for row in bearers:
        for roll in _rolls_of(row.name, row.effects):
            found.setdefault(roll.id, roll)
    return found


def _rolls_of_game(fit: Fit) -> Iterator[tuple[str, Roll[...]]]:
    """Yield each roll by its key, and by the id that it would have in a built-in game."""
    if not (game := fit.pack.game):
        return
    numbers = Numbers(game, fit.rules.ruleset.skills.rows)
    for key, written in game.rolls.items():
        roll = GameDice(key, written, numbers).roll
        for name in (key, f"{fit.pack.id}-{key.replace('_', '-')}"):
            yield name, replace(roll, id=name)


def _rolls_of(row_name: str, effects: object) -> Iterator[Roll[...]]:
    for _, effect in effects_in(effects):
        if isinstance(effect, DicePool) and effect.die:
            yield _pool_roll(effect)
        elif isinstance(effect, Action) and effect.roll and formula(effect.roll).comparison:
            own = getattr(effect, "name", "")
            yield _own_roll(id_from(row_name if own in ("", USE) else own), effect.roll)


def _pool_roll(pool: DicePool) -> Roll[...]:
    def throw(source: Dice, /, *, dice: int = 1) -> Verdict:
        return pool_dice.rule(source, count=dice, sides=pool.die, spent_on=pool.spent_on)

    inputs = [Number("dice", "Dice", least=1, most=MOST_AT_ONCE, initial=1)]
    usual: Roll[...] = pool_dice
    return replace(usual, id=id_from(pool.name), rule=throw, inputs=inputs)


def _own_roll(name: str, written: str) -> Roll[...]:
    """Return a roll with an argument for each name in its formula, as in has_rope=1."""

    def argument(name: str, text: str) -> str:
        return identifier(f"{name}_{id_from(text)}") if text else name

    def test(source: Dice, /, **args: Any) -> Verdict:
        filled = formula(written).with_numbers(lambda name, text: args[argument(name, text)])
        return own_roll.rule(source, test=str(filled))

    names = dict.fromkeys(argument(each.name, each.text) for each in formula(written).names)
    return replace(own_roll, id=name, rule=test, inputs=[any_number(it, it, 0) for it in names])
