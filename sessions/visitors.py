"""The user that each browser is given, and the cookie that keeps it signed in."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth import get_user_model, login
from django.contrib.sessions.backends.base import UpdateError
from django.db import Error as DatabaseFailure
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from sessions.models import new_code


def visitor(request: HttpRequest) -> Any:
    """Return the signed-in user. If there is none, make one with no password and sign it in."""
    if not request.user.is_authenticated:
        login(request, get_user_model().objects.create_user(new_code()))
        # Save now, so that a failure comes before the user has a seat to lose.
        request.session.save()
    return request.user


def renew_cookie(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Renew the sign-in cookie once a day, because each renewal costs a database write."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        session, today = request.session, timezone.now().date().isoformat()
        is_due = session.accessed and not session.modified and response.status_code < 500
        if is_due and not session.is_empty() and session.get("renewed") != today:
            session["renewed"] = today
            try:
                session.save()
            except (UpdateError, DatabaseFailure):
                # The renewal can wait. A full disk should not stop anyone from reading.
                session.modified = False
        return response

    return middleware
