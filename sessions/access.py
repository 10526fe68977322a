"""Who is asking. To anyone without a seat in it, a campaign does not exist."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.conf import settings
from django.contrib.auth import get_user_model, login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from sessions.log import SeatGone, TokenReused
from sessions.models import Seat, new_code

SeatedView = Callable[Concatenate[HttpRequest, Seat, ...], HttpResponseBase]


def seated(view: SeatedView) -> Callable[..., HttpResponseBase]:
    """Call the view with the visitor's seat in the campaign that the URL names."""
    protected = csrf_protect(view)

    # The CSRF check waits for the seat, so that a stranger's POST gets a 404 as well.
    @csrf_exempt
    @never_cache
    @wraps(view)
    def with_seat(request: HttpRequest, campaign_key: str, **kwargs: Any) -> HttpResponseBase:
        seats = Seat.objects.held_by(request.user).select_related("campaign")
        seat = get_object_or_404(seats, campaign__key=campaign_key)
        try:
            return protected(request, seat, **kwargs)
        except SeatGone as gone:
            raise Http404 from gone
        except TokenReused:
            return complaint("That token has been used for something else.", status=409)

    return with_seat


def gm_only(view: SeatedView) -> Callable[..., HttpResponseBase]:
    @wraps(view)
    def for_the_gm(request: HttpRequest, seat: Seat, /, **kwargs: Any) -> HttpResponseBase:
        if not seat.is_gm:
            raise PermissionDenied
        return view(request, seat, **kwargs)

    return seated(for_the_gm)


def complaint(message: str, *, status: int = 422) -> HttpResponse:
    """A refusal as plain text, which the page shows beside the field or as a notice."""
    return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")


def visitor(request: HttpRequest) -> Any:
    """The signed-in user, made on the spot with no password or email if there is none."""
    if not request.user.is_authenticated:
        login(request, get_user_model().objects.create_user(new_code()))
    return request.user


def shareable(request: HttpRequest, path: str) -> str:
    """A link for other people's devices, to which the GM's own address may mean nothing."""
    address: str = settings.GMTOOLS_ADDRESS
    return address + path if address else request.build_absolute_uri(path)


def renew_cookie(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Renew the sign-in cookie once on each day of use: on every request would cost a write."""

    def middleware(request: HttpRequest) -> HttpResponse:
        today = timezone.now().date().isoformat()
        if request.user.is_authenticated and request.session.get("renewed") != today:
            request.session["renewed"] = today
        return get_response(request)

    return middleware
