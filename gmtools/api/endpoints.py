"""The endpoints. A token names its seat and campaign, so no URL does."""

from typing import Any

from django.views.decorators.http import require_safe
from ninja import Field, NinjaAPI, Query, Schema
from ninja.errors import HttpError
from ninja.operation import Operation

from characters import scenes
from characters.pages import sheet_at
from characters.rules import sheet as rules
from characters.rules.scene import Scene
from gmtools.api.bearers import ApiRequest, Bearer, SeatTokenAuth
from gmtools.api.problems import Problem, answer_failures
from gmtools.api.replies.log import Entry, Log, Made
from gmtools.api.replies.moves import Move, Prompt, moves_of, prompts_for
from gmtools.api.replies.sheets import Sheet, offers_on
from gmtools.api.replies.table import Table
from gmtools.api.sending import JsonParser, MoveRequest, RollRequest
from sessions import limits
from sessions.models import BATCH
from sessions.perform import SentMove, perform


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Generated clients name their methods by it, so it leaves out the module."""
        return operation.view_func.__name__


api = Api(
    title="gmtools",
    version="1",
    description="Read and play at a table, by a token from its Bots and overlays page.",
    urls_namespace="api",
    auth=SeatTokenAuth(),
    parser=JsonParser(),
    docs_url=None,  # Its page would load scripts from a CDN.
    docs_decorator=require_safe,
)
answer_failures(api)


def _answers(reply: Any, *failures: int) -> dict[int, Any]:
    return {200: reply} | dict.fromkeys(sorted((401, 429, 503, *failures)), Problem)


_WRITTEN = _answers(Made, 400, 403, 404, 409, 422)


@api.get("/table", response=_answers(Table))
def read_table(request: ApiRequest) -> Table:
    """The token's seat and campaign, the party, and the fight if there is one."""
    return Table.of(_scene(request), request.auth)


@api.get("/characters/{key}", response=_answers(Sheet, 404))
def read_sheet(request: ApiRequest, key: str) -> Sheet:
    """A character's sheet. A foe has none."""
    scene = _scene(request)
    return Sheet.read(scene, _sheet(scene, key), request.auth.reader)


@api.get("/characters/{key}/moves", response=_answers(list[Move], 403, 404))
def list_moves(request: ApiRequest, key: str) -> list[Move]:
    """What this seat can do from a sheet now."""
    _must_play(request.auth)
    scene, player = _scene(request), request.auth.reader
    return moves_of(offers_on(scene, _sheet(scene, key), player), scene, player)


@api.get("/prompts", response=_answers(list[Prompt], 403))
def list_prompts(request: ApiRequest) -> list[Prompt]:
    """The questions that wait for this seat, each with the moves that answer it."""
    _must_play(request.auth)
    return prompts_for(_scene(request), request.auth.reader)


@api.post("/moves", response=_WRITTEN)
def make_move(request: ApiRequest, sent: MoveRequest) -> Made:
    """Make a move, or answer a prompt."""
    return _perform(request.auth, sent.submit())


@api.post("/rolls", response=_WRITTEN)
def roll(request: ApiRequest, sent: RollRequest) -> Made:
    """Roll any dice."""
    return _perform(request.auth, sent.submit())


class Cursor(Schema):
    after: int = Field(0, ge=0, description="The number of the last entry that you have.")
    limit: int = Field(100, ge=1, le=BATCH)


@api.get("/log", response=_answers(Log, 422))
def read_log(request: ApiRequest, cursor: Query[Cursor]) -> Log:
    """The entries past a cursor, oldest first and with no gaps."""
    bearer = request.auth
    return Log.past(bearer.seat.campaign, bearer.reader, after=cursor.after, limit=cursor.limit)


def _scene(request: ApiRequest) -> Scene:
    return scenes.load(request.auth.seat.campaign)


def _sheet(scene: Scene, key: str) -> rules.Sheet:
    if (found := sheet_at(scene, key)) is None:
        raise HttpError(404, "This campaign has no such character.")
    return found


def _must_play(bearer: Bearer) -> None:
    if not bearer.may_play:
        raise HttpError(403, "This token can only read.")


def _perform(bearer: Bearer, submit: SentMove) -> Made:
    _must_play(bearer)
    # Counted apart from the seat's browser, which must still be able to revoke a runaway bot.
    limits.WRITES.count(f"bots of {bearer.seat.pk}")
    entry = perform(bearer.seat, submit)
    return Made(entry=Entry.of(entry, bearer.reader, entry.marks()) if entry else None)
