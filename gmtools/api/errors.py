"""Gives every API error one JSON shape, whether Ninja or a move raised it."""

from collections.abc import Mapping

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import Field, Schema
from ninja.errors import AuthenticationError, HttpError, ValidationError

from sessions.access import status_of
from sessions.engine.refusals import Refusal
from sessions.log import SeatGone, TokenReused
from sessions.perform import BadInput


class ErrorOut(Schema):
    detail: str = Field(description="A sentence that can be shown to a player.")
    fields: dict[str, str] = Field({}, description="What is wrong with each field or input.")


def handle_error(request: HttpRequest, error: Exception) -> HttpResponse:
    match error:
        case AuthenticationError() | SeatGone():
            detail = "Send “Authorization: Bearer” with a seat token that has not been revoked."
            response = _error(401, detail)
            response["WWW-Authenticate"] = "Bearer"
            return response
        case TokenReused():
            return _error(409, str(error))
        case BadInput(form=form):
            fields = {each.name: " ".join(map(str, each.errors)) for each in form if each.errors}
            return _error(422, str(error), fields)
        case Refusal(field=field):
            return _error(status_of(error), str(error), {field: str(error)} if field else None)
        case ValidationError():
            fields = _invalid_fields(error)
            return _error(422, " ".join(f"{name}: {text}" for name, text in fields.items()), fields)
        case HttpError(status_code=400) if error.__cause__:
            # The parser's own message says where the JSON went wrong.
            return _error(400, f"The body cannot be read as JSON: {error.__cause__}")
        case HttpError():
            return _error(error.status_code, str(error))
    # Our middleware answers for limits and outages, which Ninja would hide from it in DEBUG.
    raise error


def _error(status: int, detail: str, fields: Mapping[str, str] | None = None) -> HttpResponse:
    return JsonResponse({"detail": detail} | ({"fields": fields} if fields else {}), status=status)


def _invalid_fields(error: ValidationError) -> dict[str, str]:
    fields: dict[str, str] = {}
    for each in error.errors:
        # A location begins with "body" or "query". A body's then names the view's own parameter.
        source, *path = each["loc"]
        name = ".".join(map(str, path[1:3] if source == "body" else path)) or source
        fields.setdefault(name, f"{each['msg']}.")
    return fields
