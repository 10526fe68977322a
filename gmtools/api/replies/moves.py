"""The buttons of a page, as moves that a bot can send."""

from collections.abc import Iterable
from typing import Any, Literal

from ninja import Field, Schema

from characters.rules.scene import Scene
from sessions.engine import inputs
from sessions.engine.audience import Player, can_see
from sessions.engine.panels import Offer, prompts_panel, waiting_panel
from sessions.engine.running.bound import BoundMove


class Option(Schema):
    value: str
    label: str
    note: str


class Input(Schema):
    name: str
    label: str
    hint: str
    type: Literal["number", "text", "flag", "choice", "choices"]
    default: Any
    required: bool = Field(description="Whether it must be sent, having no default.")
    asked_if: dict[str, str] = Field(description="The answers to other inputs that lead to it.")
    least: int | None = None
    most: int | None = Field(None, description="The greatest number, length or count of choices.")
    options: list[Option] = []


class Send(Schema):
    move: str
    subject: str
    inputs: dict[str, Any]


class Move(Schema):
    label: str
    about: str = Field(description="The name of what it is made on.")
    odds: str
    caution: str = Field(description="What a player is asked before it is sent, if anything.")
    may_be_secret: bool = Field(description="Whether it heeds `sight`.")
    send: Send = Field(description="A body for POST /moves, to which more inputs can be added.")
    inputs: list[Input]


class Prompt(Schema):
    key: str
    question: str
    is_yours: bool = Field(description="False for a player's, which the GM may answer for them.")
    answers: list[Move]


def moves_of(offers: Iterable[Offer], scene: Scene, player: Player) -> list[Move]:
    """Those that the player could make now. A page may have the same button twice."""
    found: dict[str, Move] = {}
    for offer in offers:
        if bound := offer.bind(scene, player):
            move = _move(offer, bound)
            found.setdefault(repr(move.send), move)
    return list(found.values())


def prompts_for(scene: Scene, player: Player) -> list[Prompt]:
    return [
        Prompt(
            key=card.record.key,
            question=card.title,
            is_yours=is_yours,
            answers=moves_of(card.offers, scene, player),
        )
        for panel, is_yours in ((prompts_panel, True), (waiting_panel, False))
        for card in panel(scene, player).cards
    ]


def _move(offer: Offer, bound: BoundMove) -> Move:
    asked = [_input(each, dict(path), bound) for each, path in inputs.nested(bound.inputs)]
    chosen = {each.name: offer.choices[each.name] for each in asked if each.name in offer.choices}
    is_known = can_see(bound.player, bound.scene.audience(bound.subject))
    return Move(
        label=offer.label or offer.move.label,
        about=getattr(bound.subject, "name", "") if is_known else "",
        odds=offer.odds,
        caution=offer.move.caution,
        may_be_secret=offer.move.sight is None,
        send=Send(move=offer.move.id, subject=bound.key, inputs=chosen),
        inputs=asked,
    )


def _input(each: inputs.Input, asked_if: dict[str, str], bound: BoundMove) -> Input:
    return Input(
        name=each.name,
        label=each.label,
        hint=each.hint,
        default=each.initial,
        required=each.required and each.initial in (None, "", ()) and not bound.move.in_place,
        asked_if=asked_if,
        **_bounds(each),
    )


def _bounds(each: inputs.Input) -> dict[str, Any]:
    match each:
        case inputs.Number():
            return {"type": "number", "least": each.least, "most": each.most}
        case inputs.Text():
            return {"type": "text", "most": each.longest}
        case inputs.Choice():
            kind = "choices" if each.most else "choice"
            return {"type": kind, "most": each.most, "options": list(each.options)}
    return {"type": "flag"}
