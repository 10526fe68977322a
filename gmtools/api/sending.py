"""What a bot sends, and how that becomes the same submit as a browser's."""

from typing import Annotated, Any

import msgspec
from django.http import HttpRequest
from ninja import Field, Schema
from ninja.parser import Parser
from pydantic import ConfigDict, StrictBool, StrictInt

from gmtools.api import tokens
from sessions.engine.audience import Sight
from sessions.engine.inputs import Choice, Flag, Input, nested
from sessions.engine.records import TABLE
from sessions.engine.refusals import Refusal
from sessions.engine.running.bound import BoundMove
from sessions.engine.table_moves import roll_dice
from sessions.forms.moves import MoveForm, Typed
from sessions.models import new_code
from sessions.perform import SentMove
from sessions.real_dice import RealFaces

Value = str | StrictBool | StrictInt | list[str | StrictInt]
Face = Annotated[StrictInt, Field(ge=0, le=9_999_999)]


class JsonParser(Parser):
    """The standard library's would let in half of a surrogate pair, which nothing can store."""

    def parse_body(self, request: HttpRequest) -> Any:
        return msgspec.json.decode(request.body.decode("utf-8-sig"))


class _Request(Schema):
    # A misspelt "sight" must not make a secret roll in the open.
    model_config = ConfigDict(extra="forbid")

    sight: Sight = Field(Sight.EVERYONE, description="Who sees it, where the move lets you choose.")
    token: str | None = Field(
        None,
        pattern=r"^[A-Za-z0-9_-]{16,64}$",
        description="Random, and new for each move. A retry with the same one is made only once.",
    )
    faces: list[Face] | None = Field(None, description="Real dice, in the order thrown.")

    def _submit(self, move: str, subject: str, inputs: dict[str, Value | None]) -> SentMove:
        if self.token and self.token.startswith(tokens.PREFIX):
            raise Refusal(
                "That looks like a seat token, and the log shows a move's token to everyone.",
                field="token",
            )
        return SentMove(
            move=move,
            subject=subject,
            typed={name: _typed(value) for name, value in inputs.items() if value is not None},
            sight=self.sight,
            token=self.token or new_code(),
            real_faces=None if self.faces is None else RealFaces(tuple(self.faces)),
            make_form=self._form,
        )

    def _form(self, bound: BoundMove, typed: Typed) -> MoveForm:
        if self.sight is not Sight.EVERYONE and bound.move.sight is Sight.EVERYONE:
            raise Refusal("This move is always made in the open.", field="sight")
        return _form_with_defaults(bound, typed)


class MoveRequest(_Request):
    move: str = Field(examples=["talk"])
    subject: str = Field(TABLE, description="The key of what it is made on, or of a prompt.")
    inputs: dict[str, Value | None] = Field(
        {}, description="Any that is left out takes its default.", examples=[{"words": "Hello"}]
    )

    def submit(self) -> SentMove:
        return self._submit(self.move, self.subject, self.inputs)


class RollRequest(_Request):
    dice: str = Field(description="As typed in the Dice box.", examples=["4d6kh3"])
    target: StrictInt | None = Field(None, description="It succeeds on this or more.")

    def submit(self) -> SentMove:
        return self._submit(roll_dice.id, TABLE, {"dice": self.dice, "target": self.target})


def _typed(value: Any) -> str | list[str]:
    if isinstance(value, list | tuple):
        return [str(each) for each in value]
    return str(value).lower() if isinstance(value, bool) else str(value)


def _form_with_defaults(bound: BoundMove, typed: Typed) -> MoveForm:
    """A browser's form opens filled in, and can send only its own fields. This stands in for it."""
    inputs = {each.name: each for each, _ in nested(bound.inputs)}
    for name, value in typed.items():
        if name not in inputs:
            known = ", ".join(inputs) or "none"
            raise Refusal(f"This move has no input “{name}”. It has: {known}.", field=name)
        _check_shape(inputs[name], value)
    if bound.move.in_place:
        return MoveForm(bound, typed)
    defaults = {name: each.initial for name, each in inputs.items() if each.initial is not None}
    return MoveForm(bound, {name: _typed(value) for name, value in defaults.items()} | dict(typed))


def _check_shape(each: Input, value: str | list[str]) -> None:
    """Django would take the last of a list, and read "no" as a tick."""
    if isinstance(each, Flag) and value not in ("true", "false"):
        raise Refusal(f"“{each.label}” is true or false.", field=each.name)
    if isinstance(value, list) and not (isinstance(each, Choice) and each.most):
        raise Refusal(f"“{each.label}” takes one value, not a list.", field=each.name)
