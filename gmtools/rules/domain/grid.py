"""Flat-topped hexes, each named by a letter for its column and a number for its row."""

import re
from collections import deque
from collections.abc import Collection
from string import ascii_uppercase

from sessions.engine.refusals import Refusal


def name_of(column: int, row: int) -> str:
    return f"{ascii_uppercase[column]}{row + 1}"


def place_of(name: str) -> tuple[int, int]:
    return ascii_uppercase.index(name[0]), int(name[1:]) - 1


def neighbours(name: str, among: Collection[str]) -> list[str]:
    column, row = place_of(name)
    # Columns B, D, F and H sit half a hex lower.
    beside = (row, row + 1) if column % 2 else (row - 1, row)
    places = [(column, row - 1), (column, row + 1)]
    places += [(column + across, down) for across in (-1, 1) for down in beside]
    return [each for place in places if (each := name_of(*place)) in among]


def ways_from(start: str, among: Collection[str]) -> dict[str, list[str]]:
    """The shortest way to each hex that can be reached, leaving out the start."""
    ways: dict[str, list[str]] = {start: []}
    frontier = deque([start])
    while frontier:
        here = frontier.popleft()
        for step in neighbours(here, among):
            if step not in ways:
                ways[step] = [*ways[here], step]
                frontier.append(step)
    return ways


def farthest(candidates: Collection[str], others: Collection[str], among: Collection[str]) -> str:
    """The candidate that is farthest from the nearest of the others."""
    ways = [ways_from(other, among) for other in others]
    return max(candidates, key=lambda name: min((len(each[name]) for each in ways), default=0))


def read_hexes(typed: str, among: Collection[str], *, field: str) -> list[str]:
    names = re.findall(r"[^\s,]+", typed.upper())
    for name in names:
        if name not in among:
            raise Refusal(f"The map has no hex “{name}”. Name them like B3.", field=field)
    return names
