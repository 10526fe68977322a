"""What is wrong with a pack, and where in its file."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import Any, NamedTuple

import toml_rs

from sessions.engine.refusals import Refusal

MOST_FAULTS = 20
Path = tuple[str | int, ...]  # The keys and indexes that lead from the top of a file to a value.

_MOST_LISTED = 30
_LONGEST_QUOTE = 60


class Fault(NamedTuple):
    path: Path
    message: str
    line: int = 0  # From 1. It is 0 until `refusal` finds it, and for a fault of the whole file.

    @property
    def place(self) -> str:
        """The path as a person counts it, from 1: "feats[2].effects[1].to"."""
        steps = (f"[{it + 1}]" if isinstance(it, int) else f".{cut(it)}" for it in self.path)
        return "".join(steps).removeprefix(".")

    def __str__(self) -> str:
        where = ", ".join(filter(None, [f"Line {self.line}" if self.line else "", self.place]))
        return f"{where}: {self.message}" if where else self.message


class BadPack(Refusal):
    """A pack cannot be used. The message has a line for each fault."""

    def __init__(self, *faults: Fault, has_more: bool = False) -> None:
        more = ["There are more faults. Mend these first."] if has_more else []
        super().__init__("\n".join([*map(str, faults), *more]))
        self.faults, self.has_more = faults, has_more


def refusal(text: str, faults: Iterable[Fault]) -> BadPack:
    """Return the first faults with their lines, for a text that `reading` has let through.

    toml-rs crashes the process on very deep nesting, so the text's depth must have been checked.
    """
    try:
        nodes = toml_rs.load_with_metadata(text).meta["nodes"]
    except ValueError:  # It is stricter than the parser, as about numbers past 64 bits.
        nodes = {}
    placed = [it._replace(line=_line_of(nodes, it.path)) for it in dict.fromkeys(faults)]
    placed.sort(key=lambda fault: fault.line)
    return BadPack(*placed[:MOST_FAULTS], has_more=len(placed) > MOST_FAULTS)


def _line_of(node: Any, path: Path) -> int:
    """Return the line of a value or, if the file lacks it, of the nearest thing around it."""
    line = 1
    for step in path:
        try:
            node = (node["value"] if _own_line(node) else node)[step]
        except (LookupError, TypeError):
            break
        line = _first_line(node) or line
    return line


def _own_line(node: Any) -> int:
    """Return a node's line. A table that is not in an array has none, and holds only its keys."""
    line = (node.get("key_line") or node.get("value_line")) if isinstance(node, dict) else None
    return line[0] if isinstance(line, tuple) else line if isinstance(line, int) else 0


def _first_line(node: Any) -> int:
    inner = node.values() if isinstance(node, dict) else ()
    return _own_line(node) or next(map(_first_line, inner), 0)


def cut(text: str) -> str:
    """Return a piece of a pack's text that is fit to print on one line."""
    shown = "".join(each if each.isprintable() else " " for each in text[:_LONGEST_QUOTE])
    return shown + ("…" if len(text) > _LONGEST_QUOTE else "")


def nearest(name: str, known: Collection[str], cutoff: float = 0.6) -> str:
    folded = {each.casefold(): each for each in known}
    near = get_close_matches(cut(name).casefold(), folded, n=1, cutoff=cutoff)
    return folded[near[0]] if near else ""


def suggestion(name: str, known: Collection[str], cutoff: float = 0.6) -> str:
    """Return a sentence, with a space before it, that names the nearest or the few there are."""
    if near := nearest(name, known, cutoff):
        return f" Did you mean “{near}”?"
    names = [each for each in known if each]
    listed = ", ".join(names[:_MOST_LISTED]) + ("…" if names[_MOST_LISTED:] else ".")
    return f" It can be {listed}" if names else ""


def unknown(path: Path, what: str, name: str, known: Collection[str]) -> Fault:
    return Fault(path, f"There is no {what} “{cut(name)}”.{suggestion(name, known)}")
