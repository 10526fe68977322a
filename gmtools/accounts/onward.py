"""The page to return to after signing in, which travels in the query as `next`."""

from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme


def asked_for(request: HttpRequest) -> str:
    """The path in `next`, if it is on this server."""
    path = request.GET.get("next", "")
    return path if path.startswith("/") and url_has_allowed_host_and_scheme(path, None) else ""


def query(request: HttpRequest) -> dict[str, str]:
    """The query for a link to an account page. Those pages pass on the `next` that they got."""
    if request.path.startswith(reverse("accounts:account")):
        path = asked_for(request)
    else:
        path = request.get_full_path() if request.method == "GET" else ""
    return {"next": path} if path not in ("", reverse("home")) else {}
