"""Every failure has one shape: a sentence, and what is wrong with each field at fault."""

from collections.abc import Mapping
from typing import NoReturn

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import Field, NinjaAPI, Schema
from ninja.errors import AuthenticationError, HttpError, ValidationError

from sessions.access import status_of
from sessions.engine.refusals import Refusal
from sessions.log import SeatGone, TokenReused
from sessions.perform import BadInput


class Problem(Schema):
    detail: str = Field(description="A sentence that can be shown to a player.")
    fields: dict[str, str] = Field({}, description="What is wrong with each field or input.")


def answer_failures(api: NinjaAPI) -> None:
    api.exception_handler(AuthenticationError)(_no_seat)
    api.exception_handler(SeatGone)(_no_seat)
    api.exception_handler(TokenReused)(_token_reused)
    api.exception_handler(Refusal)(_refused)
    api.exception_handler(BadInput)(_bad_input)
    api.exception_handler(ValidationError)(_misshapen)
    api.exception_handler(HttpError)(_as_raised)
    api.exception_handler(Exception)(_leave_to_django)


def _problem(status: int, detail: str, fields: Mapping[str, str] | None = None) -> HttpResponse:
    return JsonResponse({"detail": detail} | ({"fields": fields} if fields else {}), status=status)


def _no_seat(request: HttpRequest, error: Exception) -> HttpResponse:
    detail = "Send “Authorization: Bearer” with a seat token that has not been revoked."
    response = _problem(401, detail)
    response["WWW-Authenticate"] = "Bearer"
    return response


def _token_reused(request: HttpRequest, error: TokenReused) -> HttpResponse:
    return _problem(409, str(error))


def _refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    fields = {refusal.field: str(refusal)} if refusal.field else None
    return _problem(status_of(refusal), str(refusal), fields)


def _bad_input(request: HttpRequest, bad: BadInput) -> HttpResponse:
    fields = {field.name: " ".join(map(str, field.errors)) for field in bad.form if field.errors}
    return _problem(422, str(bad), fields)


def _misshapen(request: HttpRequest, error: ValidationError) -> HttpResponse:
    fields: dict[str, str] = {}
    for each in error.errors:
        # A place begins with "body" or "query", and the name of the endpoint's own parameter.
        source, *place = each["loc"]
        name = ".".join(map(str, place[1:3] if source == "body" else place)) or source
        fields.setdefault(name, f"{each['msg']}.")
    return _problem(422, " ".join(f"{name}: {fault}" for name, fault in fields.items()), fields)


def _as_raised(request: HttpRequest, error: HttpError) -> HttpResponse:
    # The parser's own words say where the JSON went wrong.
    if error.status_code == 400 and error.__cause__:
        return _problem(400, f"The body cannot be read as JSON: {error.__cause__}")
    return _problem(error.status_code, str(error))


def _leave_to_django(request: HttpRequest, error: Exception) -> NoReturn:
    """Its middleware answers for limits and outages, which Ninja would keep from it in DEBUG."""
    raise error
