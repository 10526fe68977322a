"""The user that a browser is given, and the cookie that keeps it."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth import get_user_model, login
from django.contrib.sessions.backends.base import UpdateError
from django.db import Error as DatabaseFailure
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from sessions.models import new_code


def visitor(request: HttpRequest) -> Any:
    """The signed-in user, made on the spot with no password or email if there is none."""
    if not request.user.is_authenticated:
        login(request, get_user_model().objects.create_user(new_code()))
        # Saved now, so that a failure comes before there is a seat to lose.
        request.session.save()
    return request.user


def renew_cookie(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Renew the sign-in cookie once on each day of use: on every request would cost a write."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        session, today = request.session, timezone.now().date().isoformat()
        is_due = session.accessed and not session.modified and response.status_code < 500
        if is_due and not session.is_empty() and session.get("renewed") != today:
            session["renewed"] = today
            try:
                session.save()
            except (UpdateError, DatabaseFailure):
                # It can wait: a full disk should not keep anyone from reading.
                session.modified = False
        return response

    return middleware
