"""Chapters of the rules: what each rule says and where it comes from, beside the code for it."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any, Generic, NamedTuple

from msgspec import Meta, Struct, ValidationError, convert

from characters.rules.catalogue import Catalogue, read_content
from characters.rules.sheet import R
from sessions.engine.panels import Card
from sessions.engine.rolls import Origin

Words = Annotated[str, Meta(pattern=r"\S")]
Anchor = Annotated[str, Meta(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$")]


class Passage(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Plain text, in which a blank line starts a paragraph and ★ marks a house rule."""

    text: Words
    origin: Origin

    def __post_init__(self) -> None:
        if self.origin is Origin.TABLE:
            raise ValueError("The origin of a rule is post, ruling or ours")


class Rule(Passage, frozen=True, kw_only=True):
    """Each row of its `table` is a case, such as a throw, and what follows from it.

    It has a `credit` only if it is from another post than its chapter. So many of its
    paragraphs are `summarised`, with its table, on a campaign's one page of rules.
    """

    id: Anchor
    name: Words
    table: tuple[tuple[Words, Words], ...] = ()
    rulings: tuple[Passage, ...] = ()
    credit: str = ""
    summarised: int = 0

    @property
    def gist(self) -> str:
        return " ".join(self.text.split("\n\n")[: self.summarised])


def read_rules(package: str) -> list[Rule]:
    """The `[[rules]]` of the package's `rules.toml`."""
    try:
        return convert(read_content(package, "rules.toml").get("rules"), list[Rule])
    except ValidationError as error:
        raise ValueError(f"The rules.toml of {package} is wrong: {error}") from error


@dataclass(frozen=True)
class Listing(Generic[R]):
    """A catalogue, and how each of its rows reads away from any sheet."""

    catalogue: Catalogue[R]
    note: Callable[[R], str] = lambda row: ""
    text: Callable[[R], str] = lambda row: row.text

    @property
    def cards(self) -> list[Card]:
        return [
            Card(
                record=row,
                title=row.name,
                note=self.note(row),
                text=self.text(row),
                origin=row.origin,
            )
            for row in self.catalogue.rows
        ]


class Section(NamedTuple):
    """A rule, with its roll and its content if it has them."""

    rule: Rule
    has_roll: bool
    listing: Listing[Any] | None


class Use(StrEnum):
    """How a campaign can use a chapter."""

    ALWAYS = "always"
    RULESET = "ruleset"
    ADDON = "addon"

    @property
    def label(self) -> str:
        return {
            "always": "In every campaign",
            "ruleset": "Rulesets",
            "addon": "Add-ons",
        }[self]
