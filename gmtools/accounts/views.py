"""Adding a username and password, signing in and out, and changing the password."""

from typing import Any

from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth.models import User
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from gmtools.accounts import moving, onward
from gmtools.accounts.forms import PasswordForm, SignInForm, SignUpForm, folded
from sessions import limits
from sessions.access import shareable
from sessions.log import locked
from sessions.models import Seat
from sessions.storage import wakeups

_DONE = {
    "added": "Your username and password are saved. Use them to sign in on any device.",
    "changed": "Your password is changed, and your other devices are signed out.",
}


@never_cache
@sensitive_post_parameters()
def account(request: HttpRequest) -> HttpResponse:
    """The form changes the password or, if there is none yet, adds one."""
    # Read afresh, because the form writes on it whether or not it is valid.
    user = User.objects.get(pk=request.user.pk) if request.user.is_authenticated else User()
    has_password = _has_password(request)
    typed = _typed(request, user.username if has_password else "")
    form = (PasswordForm if has_password else SignUpForm)(user, typed)
    if form.is_valid() and _saved(request, form):
        _recheck_streams(request.user)
        done = "changed" if has_password else "added"
        return redirect(reverse("accounts:account", query={"done": done, **onward.query(request)}))
    context = {
        "form": form,
        "has_password": has_password,
        "seats": moving.held_by(request.user),
        "onward": onward.asked_for(request),
        "done": has_password and typed is None and _DONE.get(request.GET.get("done", "")),
    }
    return render(request, "accounts/account.html", context, status=422 if form.errors else 200)


def _saved(request: HttpRequest, form: PasswordForm | SignUpForm) -> bool:
    # Hashing is slow on purpose, so it is done before the lock is taken.
    user = form.save(commit=False)
    try:
        # Together: a new password without its session would sign this browser out.
        with locked():
            user.save()
            if request.user.is_authenticated:
                request.user = user
                update_session_auth_hash(request, user)
            else:
                login(request, user)
            request.session.save()
    except IntegrityError:
        form.add_error("username", SignUpForm.TAKEN)
    return not form.errors


@never_cache
@sensitive_post_parameters()
def sign_in(request: HttpRequest) -> HttpResponse:
    next_page = onward.asked_for(request) or reverse("home")
    if _has_password(request):
        return redirect(next_page)
    form = SignInForm(request, _typed(request, request.POST.get("username", "")))
    clashes = moving.clashes(request.user, form.get_user()) if form.is_valid() else []
    if not form.is_valid() or (clashes and "leave" not in request.POST):
        context = {"form": form, "clashes": clashes, "seats": moving.held_by(request.user)}
        return render(
            request, "accounts/sign_in.html", context, status=422 if form.is_bound else 200
        )
    left = moving.move_seats(request.user, form.get_user())
    login(request, form.get_user())
    request.session.save()
    if not left:
        return redirect(next_page)
    links = [(seat, shareable(request, reverse("recover", args=[code]))) for seat, code in left]
    return render(request, "accounts/leftover_seats.html", {"links": links, "onward": next_page})


@never_cache
def sign_out(request: HttpRequest) -> HttpResponse:
    """With no password, the cookie is the only way to its seats, so that is spelt out first."""
    at_stake = [] if _has_password(request) else moving.held_by(request.user)
    if request.method == "POST" and (not at_stake or "lose" in request.POST):
        user = request.user
        logout(request)
        _recheck_streams(user)
    if not request.user.is_authenticated:
        return redirect("home")
    return render(request, "accounts/sign_out.html", {"seats": at_stake})


def _recheck_streams(user: Any) -> None:
    """Wake the user's open pages, so that those which are now signed out close at once."""
    for seat in Seat.objects.held_by(user):
        wakeups.notify_everywhere(seat.campaign_id)


def _typed(request: HttpRequest, username: str) -> Any:
    """What was sent, if anything, counted as a try at that username's password."""
    if request.method != "POST":
        return None
    limits.SIGN_INS.count(limits.network_of(request))
    if username:
        limits.PASSWORDS.count(folded(username.strip()[:200]))
    return request.POST


def _has_password(request: HttpRequest) -> bool:
    return request.user.is_authenticated and request.user.has_usable_password()
