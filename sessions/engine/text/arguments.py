"""The arguments of a named roll, read from text as people type it."""

import inspect
import re
from collections.abc import Iterable
from typing import Any

from sessions.engine.inputs import Choice, Flag, Input, Number
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Roll
from sessions.engine.text.typed import as_typed

_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def read_arguments(roll: Roll[...], words: Iterable[str]) -> dict[str, Any]:
    """Read a roll's arguments from words like `skill=11`. Any with a default may be left out."""
    inputs = {each.name: each for each in roll.inputs}
    takes = f"{roll.id} takes {', '.join(inputs) or 'no arguments'}."
    given: dict[str, Any] = {}
    for word in words:
        name, equals, text = (part.strip() for part in as_typed(word).partition("="))
        if not equals:
            raise Refusal(f"“{word}” is not written as name=value. {takes}")
        if name not in inputs:
            raise Refusal(f"There is no argument “{name}”. {takes}")
        if name in given:
            raise Refusal(f"{name} is given twice.")
        given[name] = read_argument(inputs[name], text, called=name)
    parameters = inspect.signature(roll.rule).parameters.values()
    args = {each.name: each.default for each in parameters if each.default is not each.empty}
    args |= given
    if missing := [name for name in inputs if name not in args]:
        raise Refusal(f"No value is given for {', '.join(missing)}. {takes}")
    return {name: args[name] for name in inputs}


def read_argument(each: Input, text: str, *, called: str) -> int | str:
    """Read one argument. An option that is a number, such as a die's size, becomes an int."""
    typed = as_typed(text)
    match each:
        case Number():
            if re.fullmatch(r"[+-]? ?\d{1,20}", typed) and each.allows(typed.replace(" ", "")):
                return int(typed.replace(" ", ""))
            wanted = f"a whole number from {each.least:,} to {each.most:,}"
        case Flag():
            if (flag := _FLAGS.get(typed.casefold())) is not None:
                return flag
            wanted = "true or false"
        case Choice():
            values = [option.value for option in each.options]
            if typed in values:
                return int(typed) if typed.isdecimal() else typed
            wanted = " or ".join(values)
        case _:
            raise TypeError(f"A roll cannot take {each!r}.")
    raise Refusal(f"{called} must be {wanted}, not “{typed[:20]}”.", field=each.name)
