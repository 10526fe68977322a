"""Panels describe a page as plain values, so that a rule needs no template of its own."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import StrEnum
from typing import Any, TypeVar

from sessions.engine.audience import Player, can_see
from sessions.engine.inputs import Choices, Input, nested
from sessions.engine.moves import Move
from sessions.engine.play import Scene
from sessions.engine.records import Prompt, Record
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Origin, Tone
from sessions.engine.running.bound import BoundMove
from sessions.engine.running.stakes import Stake, brief, stakes
from sessions.engine.table_moves import decline

T = TypeVar("T")


@dataclass(frozen=True)
class Offer:
    """A button. One that `asks` opens the move's form; any other makes the move at once.

    A double tap counts once, unless the button is one that `repeats`. A button knows its subject
    only by `key`, so offers stay equal while the subject changes. Where a panel has worked out the
    one roll that the move makes with no `choices`, giving it as `stake` saves a rehearsal.
    """

    move: Move
    subject: Record = field(compare=False)
    label: str = ""
    _: KW_ONLY
    asks: bool = False
    repeats: bool = False
    choices: Choices = field(default_factory=dict)
    stake: Stake | None = None
    odds: str = ""
    key: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "key", self.subject.key)

    def bind(self, scene: Scene, player: Player) -> BoundMove | None:
        """The call that the button would make, if the player can make it now."""
        try:
            bound = BoundMove.of(scene, player, self.move.id, self.key)
        except Refusal:
            return None
        return bound if self.asks or self._is_still_allowed(bound) else None

    def _is_still_allowed(self, bound: BoundMove) -> bool:
        """A question keeps the buttons that it was asked with, whatever has been spent since."""
        if not (bound.prompt and self.choices):
            return True
        inputs = {each.name: each for each, _ in nested(bound.inputs)}
        return all(
            name in inputs and inputs[name].allows(value) for name, value in self.choices.items()
        )


def available(offers: Iterable[Offer], scene: Scene, player: Player) -> list[Offer]:
    """Those that the player can take up. One that would roll at once carries its odds."""
    calls = ((offer, offer.bind(scene, player)) for offer in offers)
    return [offer if offer.asks else _with_odds(offer, bound) for offer, bound in calls if bound]


def _with_odds(offer: Offer, bound: BoundMove) -> Offer:
    # Such a move is made for its own sake, whatever dice it tidies up on the way.
    if offer.move.caution:
        return offer
    label = offer.label or offer.move.label
    odds = ", ".join(brief(stake, on=label) for stake in _stakes_of(offer, bound))
    return offer if odds == offer.odds else _copy(offer, odds=odds)


def _stakes_of(offer: Offer, bound: BoundMove) -> list[Stake]:
    if offer.stake and not offer.choices:
        return [offer.stake]
    return stakes(bound, {each.name: each.initial for each in bound.inputs} | dict(offer.choices))


def _copy(value: T, **changes: object) -> T:
    """As `replace`, at a third of the cost. A page copies each of its cards and buttons."""
    copy = object.__new__(type(value))
    vars(copy).update(vars(value), **changes)
    return copy


def _without_repeated_odds(offers: list[Offer]) -> list[Offer]:
    """Where every button that rolls is one move at the same odds, only the first shows them."""
    rolling = [each for each in offers if each.odds]
    if len({(each.move.id, each.odds) for each in rolling}) != 1:
        return offers
    return [each if each is rolling[0] else replace(each, odds="") for each in offers]


@dataclass(frozen=True)
class Face:
    """One side of a card that has two."""

    name: str
    note: str
    text: str
    is_up: bool


@dataclass(frozen=True, kw_only=True)
class Card:
    """One thing on a panel. Its `quick` and `more` offers wait in its drawer.

    `variants` label the other choices that its `tap` can be made with.
    `sources` are the keys of the other records that its `figure` is worked out from.
    `progress` is drawn as so many segments filled, out of so many.
    """

    record: Record
    title: str
    figure: int | None = None
    sources: Sequence[str] = ()
    tag: str = ""
    tone: Tone = Tone.PLAIN
    note: str = ""
    text: str = ""
    origin: Origin | None = None
    faces: Sequence[Face] = ()
    progress: tuple[int, int] | None = None
    tap: Offer | None = None
    offers: Sequence[Offer] = ()
    variants: Mapping[str, Choices] = field(default_factory=dict)
    more: Sequence[Offer] = ()

    @property
    def quick(self) -> list[Offer]:
        if not (tap := self.tap):
            return []
        return [
            replace(tap, label=label, choices={**tap.choices, **choices})
            for label, choices in self.variants.items()
        ]

    @property
    def has_one_button(self) -> bool:
        """And nothing else that needs the card's whole width."""
        return len(self.offers) == 1 and not (self.faces or self.progress)

    @property
    def segments(self) -> list[bool]:
        filled, out_of = self.progress or (0, 0)
        return [place < filled for place in range(out_of)]


class Layout(StrEnum):
    TILES = "tiles"
    FIGURES = "figures"
    CARDS = "cards"
    LACKING = "lacking"  # One line, of its title and buttons.


@dataclass(frozen=True, kw_only=True)
class Panel:
    """`empty` says what to do next when there are no cards. `chapter` holds its rules.

    Its heading links to the `screen` that has more of it. One that `is_shared` is on a sheet
    without being that character's own.
    """

    id: str
    title: str
    layout: Layout = Layout.CARDS
    note: str = ""
    empty: str = ""
    chapter: str = ""
    screen: str = ""
    is_shared: bool = False
    cards: Sequence[Card] = ()
    offers: Sequence[Offer] = ()

    @property
    def is_bare(self) -> bool:
        return not (self.cards or self.offers)

    def for_player(self, player: Player, scene: Scene) -> "Panel":
        """The panel with only the buttons that would work for this player."""

        cards = [
            _copy(
                card,
                tap=next(iter(available([card.tap] if card.tap else [], scene, player)), None),
                offers=_without_repeated_odds(available(card.offers, scene, player)),
            )
            if card.tap or card.offers
            else card
            for card in self.cards
        ]
        return _copy(self, cards=cards, offers=available(self.offers, scene, player))


@dataclass(frozen=True)
class Field:
    """One input of a move, standing alone on a page and sent when its value changes.

    Like a button, it knows its subject only by `key`.
    """

    move: Move
    key: str
    input: Input


def fields_of(offer: Offer, scene: Scene, player: Player) -> dict[str, Field]:
    """The offer's inputs by name, or none if the player cannot take it up."""
    bound = offer.bind(scene, player)
    inputs = bound.inputs if bound else ()
    return {each.name: Field(offer.move, offer.key, each) for each in inputs}


def prompts_panel(scene: Scene, player: Player, *, about: str | None = None) -> Panel:
    """The questions put to this player. On a character's page, the GM gets theirs as well."""

    def is_about(prompt: Prompt) -> bool:
        subject = scene.find(prompt.subject)
        actor = subject and scene.actor(subject)
        return bool(actor and actor.key == about)

    prompts = [each for each in scene.prompts if each.is_put_to(player) or is_about(each)]
    prompts.sort(key=lambda each: each.optional)
    return Panel(id="prompts", title="Your answer", cards=_cards(scene, player, prompts))


def waiting_panel(scene: Scene, gm: Player) -> Panel:
    """The questions put to others, which the GM may answer for them."""
    prompts = [each for each in scene.prompts if not each.is_put_to(gm)]
    return Panel(id="waiting", title="Waiting on players", cards=_cards(scene, gm, prompts))


def _cards(scene: Scene, player: Player, prompts: Iterable[Prompt]) -> list[Card]:
    def card(prompt: Prompt) -> Card:
        answer = scene.moves[prompt.move]
        offers = [Offer(answer, prompt, label, choices=made) for label, made in prompt.answers]
        offers = offers or [Offer(answer, prompt, asks=bool(answer.inputs))]
        if prompt.optional or player.is_gm:
            offers.append(Offer(decline, prompt))
        note = "Asked in secret. The answer is hidden too." if prompt.answer_audience else ""
        offers = available(offers, scene, player)
        return Card(record=prompt, title=prompt.question, note=note, offers=offers)

    return [card(prompt) for prompt in prompts if can_see(player, prompt.audience)]


ScreenPanel = Callable[[Any, Player], Panel]


@dataclass(frozen=True, kw_only=True)
class Screen:
    """The GM's alone, unless it is `for_players` too. Modules that give one id share a screen.

    A screen that needs more than panels has a `picture`, which holds only what that player may see
    and is drawn by the template `screens/<id>.html`.
    """

    id: str
    title: str
    panels: Sequence[ScreenPanel] = ()
    for_players: bool = False
    picture: Callable[[Any, Player], Any] | None = None

    def is_open_to(self, player: Player) -> bool:
        return self.for_players or player.is_gm

    def panels_for(self, scene: Scene, player: Player) -> list[Panel]:
        """Whatever a panel lists, a card goes only to those who may know of its record."""
        drawn = (panel(scene, player) for panel in self.panels)
        return [
            replace(
                panel,
                cards=[it for it in panel.cards if can_see(player, scene.audience(it.record))],
            )
            for panel in drawn
        ]

    def for_player(self, player: Player, scene: Scene) -> list[Panel]:
        """Those panels, with only the buttons that would work for this player."""
        return [panel.for_player(player, scene) for panel in self.panels_for(scene, player)]


def merged_screens(screens: Iterable[Screen]) -> dict[str, Screen]:
    by_id: dict[str, Screen] = {}
    for screen in screens:
        first = by_id.get(screen.id)
        by_id[screen.id] = (
            replace(first, panels=[*first.panels, *screen.panels]) if first else screen
        )
    return by_id
