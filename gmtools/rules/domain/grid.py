"""The geometry of flat-topped hexes, each named by a column letter and a row number."""

import re
from collections import deque
from collections.abc import Collection
from string import ascii_uppercase

from sessions.engine.refusals import Refusal


def name_of(column: int, row: int) -> str:
    return f"{ascii_uppercase[column]}{row + 1}"


def position_of(name: str) -> tuple[int, int]:
    return ascii_uppercase.index(name[0]), int(name[1:]) - 1


def neighbours(name: str, among: Collection[str]) -> list[str]:
    column, row = position_of(name)
    # Columns B, D, F and H sit half a hex lower.
    beside = (row, row + 1) if column % 2 else (row - 1, row)
    places = [(column, row - 1), (column, row + 1)]
    places += [(column + across, down) for across in (-1, 1) for down in beside]
    return [each for place in places if (each := name_of(*place)) in among]


def paths_from(start: str, among: Collection[str]) -> dict[str, list[str]]:
    """Return the shortest path to each hex that can be reached. A path leaves out its start."""
    paths: dict[str, list[str]] = {start: []}
    frontier = deque([start])
    while frontier:
        here = frontier.popleft()
        for step in neighbours(here, among):
            if step not in paths:
                paths[step] = [*paths[here], step]
                frontier.append(step)
    return paths


def farthest(candidates: Collection[str], others: Collection[str], among: Collection[str]) -> str:
    """Return the candidate that is farthest from the nearest of the others."""
    paths = [paths_from(other, among) for other in others]
    return max(candidates, key=lambda name: min((len(each[name]) for each in paths), default=0))


def parse_hexes(typed: str, among: Collection[str], *, field: str) -> list[str]:
    names = re.findall(r"[^\s,]+", typed.upper())
    for name in names:
        if name not in among:
            raise Refusal(f"The map has no hex “{name}”. Name them like B3.", field=field)
    return names
