"""Dice for a throw that no log records, and that therefore needs no seal."""

import secrets

from sessions.engine.dice import Dice, Die


class Loose(Dice):
    def next_die(self, number: int, sides: int) -> Die:
        return Die(number, sides, secrets.randbelow(sides) + 1)
