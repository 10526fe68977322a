"""A form that is read as it is laid out, so that each answer decides what is asked next."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeVar

from characters.rules.effects.fields import Written
from sessions.engine.formulas.parser import LONGEST

T = TypeVar("T")
Options = Mapping[str, str]  # Labels, by their values.

OWN = "…"  # The value of the option that brings up a box to type in.
PRESSED = "pressed"  # The field that says which of the form's own buttons was pressed.
_THROWN = re.compile(r"(?<![\w)\]])(?<![\w)\]] )\[(sum|dice|highest|lowest)\]")


@dataclass
class FormField:
    name: str
    label: str
    value: str
    kind: Literal["pick", "text", "formula", "lines", "flag", "hidden"]
    options: Options = field(default_factory=dict)
    hint: str = ""
    is_usual: bool = True  # If not, a fold that holds it starts open.
    fault: str = ""

    @property
    def id(self) -> str:
        """Its field's id. A redraw keeps a field as it is, so other options need another id."""
        return f"{self.name}-{len(self.options)}"

    @property
    def choices(self) -> list[tuple[str, str]]:
        return list(self.options.items())


class FormButton(NamedTuple):
    """A button that adds something to the form, or takes it out."""

    label: str
    value: str
    icon: str
    kind: str = "press"


@dataclass
class FormGroup:
    id: str
    title: str
    kind: Literal["line", "fold", "list", "item"]
    parts: list["FormField | FormButton | FormGroup"] = field(default_factory=list)

    @property
    def questions(self) -> Iterator[FormField]:
        for each in self.parts:
            if isinstance(each, FormGroup):
                yield from each.questions
            elif isinstance(each, FormField):
                yield each

    @property
    def is_open(self) -> bool:
        return any(each.fault or not each.is_usual for each in self.questions)


class Asker:
    """Each method adds a question and returns its answer: what was typed, or else the `old` one."""

    def __init__(self, typed: Mapping[str, str]) -> None:
        self.typed = typed
        self.root = self._group = FormGroup("", "", "line")
        self.prefix = ""  # What the names of the questions in the current item start with.
        self.asked: dict[str, FormField] = {}

    @property
    def faults(self) -> list[FormField]:
        return [each for each in self.asked.values() if each.fault]

    @contextmanager
    def group(self, name: str, title: str, kind: Literal["fold", "list", "item"]) -> Iterator[None]:
        outer, self._group = self._group, FormGroup(self.prefix + name, title, kind)
        outer.parts.append(self._group)
        yield
        self._group = outer

    def _ask(self, name: str, label: str, old: object, usual: object, **rest: Any) -> FormField:
        name = self.prefix + name
        value = self.typed.get(name, str(usual if old is None else old))
        question = FormField(name, label, value, is_usual=value == str(usual), **rest)
        self._group.parts.append(question)
        self.asked[name] = question
        return question

    def pick(self, name: str, label: str, options: Options, old: object, usual: object = "") -> str:
        usual = usual if str(usual) in options else next(iter(options), "")
        asked = self._ask(name, label, old, usual, kind="pick", options=options)
        if asked.value in options:
            return asked.value
        asked.options = {asked.value: "Choose again", **options}
        asked.fault = f"That is no longer one of the choices for “{label}”. Pick again."
        return str(usual)

    def flag(self, name: str, label: str, old: object) -> bool:
        return bool(self._ask(name, label, "on" if old else None, "", kind="flag").value)

    def text(
        self,
        name: str,
        label: str,
        old: object,
        usual: object = "",
        *,
        longest: int = 60,
        is_needed: bool = False,
        hint: str = "",
        kind: str = "text",
    ) -> str:
        asked = self._ask(name, label, old, usual, kind=kind, hint=hint)
        if (length := len(asked.value)) > longest:
            asked.fault = f"“{label}” takes at most {longest:,} characters; this has {length:,}."
        elif is_needed and not asked.value:
            asked.fault = f"Fill in “{label}”."
        return asked.value[:longest]

    def formula(
        self, name: str, label: str, old: object, usual: object = "", **rest: Any
    ) -> Written:
        """Ask for a number, dice or a formula. It may be typed as sheets show it: +2, [sum]."""
        typed = self.text(name, label, old, usual, longest=LONGEST, kind="formula", **rest)
        typed = _THROWN.sub(r"(\1)" if "]d" in typed else r"\1", typed)
        typed = re.sub("^[−–]", "-", typed.removeprefix("+").strip())
        return int(typed) if re.fullmatch(r"-?\d{1,9}", typed, re.ASCII) else typed

    def number(self, name: str, label: str, old: object, usual: object, within: range) -> int:
        """Ask for a whole number. A box that is blank to begin with may be left so, for 0."""
        typed = self.formula(name, label, old, usual, is_needed=usual != "")
        if typed != "" and typed not in within:
            fault = f"“{label}” is a whole number from {within[0]} to {within[-1]}."
            self.asked[self.prefix + name].fault = fault
        return typed if isinstance(typed, int) and typed in within else int(str(usual or 0))

    def preset(
        self, name: str, label: str, options: Options, old: object, usual: object = ""
    ) -> Written:
        """Ask for one of the common formulas, or for any other in a box."""
        is_common = old is None or str(old) in options
        options = {**options, OWN: "A formula…"}
        picked = self.pick(name, label, options, old if is_common else OWN, usual)
        if picked == OWN:
            own = None if is_common else old
            return self.formula(f"{name}.own", f"{label}, as a formula", own, is_needed=True)
        return int(picked) if re.fullmatch(r"-?\d+", picked) else picked

    def named(
        self, name: str, label: str, known: Sequence[str], old: object, *, longest: int = 60
    ) -> str:
        """Ask for one of the known names, or for any other in a box. A blank one is for none."""
        if not known:
            return self.text(name, label, old, longest=longest, is_needed=True)
        is_known = old is None or old in known
        options = {each: each or "None" for each in known} | {OWN: "Another…"}
        if (picked := self.pick(name, label, options, old if is_known else OWN)) != OWN:
            return picked
        own = None if is_known else old
        return self.text(f"{name}.own", f"{label}: its name", own, longest=longest, is_needed=True)

    def items(
        self, name: str, noun: str, old: Sequence[T], *, most: int
    ) -> Iterator[T | dict[str, Any]]:
        """Yield what each item of a list was, with the questions meanwhile asked inside it."""
        outer, pressed = self.prefix, self.typed.get(PRESSED, "")
        listed = self._ask(name, "", None, " ".join(map(str, range(len(old)))), kind="hidden")
        ids = list(dict.fromkeys(map(int, re.findall(r"\b[0-9]{1,4}\b", listed.value))))[:most]
        if pressed == f"add {listed.name}" and len(ids) < most:
            ids.append(max(ids, default=-1) + 1)
        ids = [each for each in ids if pressed != f"remove {listed.name}{each}"]
        listed.value, listed.is_usual = " ".join(map(str, ids)), not ids
        for place, each in enumerate(ids, start=1):
            self.prefix = f"{listed.name}{each}-"
            with self.group("item", f"{noun.capitalize()} {place}", "item"):
                remove = FormButton(f"Remove {noun} {place}", f"remove {listed.name}{each}", "x")
                self._group.parts.append(remove)
                yield old[each] if each < len(old) and listed.name not in self.typed else {}
        self.prefix = outer
        if len(ids) < most:
            self._group.parts.append(FormButton(f"Add a {noun}", f"add {listed.name}", "plus"))
