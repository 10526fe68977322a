"""Serves our stylesheets and scripts minified, so that their source can stay readable."""

import re
from collections.abc import Callable
from pathlib import Path

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import get_conditional_response, set_response_etag
from rcssmin import cssmin
from rjsmin import jsmin

_IMPORT = re.compile(r'^@import "([^"]+)";$', re.MULTILINE)


def _stylesheet(file: Path) -> str:
    """Return a stylesheet with those that it imports joined in, which saves a request for each."""
    return _IMPORT.sub(lambda it: _stylesheet(file.parent / it[1]), file.read_text("utf-8"))


_KINDS: dict[str, tuple[str, Callable[[Path], str]]] = {
    ".css": ("text/css", lambda file: cssmin(_stylesheet(file))),
    ".js": ("text/javascript", lambda file: jsmin(file.read_text("utf-8"))),
}


def minify(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    """Minify each file once, at start-up. With `DEBUG`, WhiteNoise serves them as they are."""
    if settings.DEBUG:
        raise MiddlewareNotUsed
    assets = {
        f"{settings.STATIC_URL}{file.relative_to(folder).as_posix()}": (media_type, shrink(file))
        for folder in settings.STATICFILES_DIRS
        for suffix, (media_type, shrink) in _KINDS.items()
        for file in folder.rglob(f"*{suffix}")
    }

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path not in assets or request.method not in ("GET", "HEAD"):
            return get_response(request)
        media_type, text = assets[request.path]
        response = HttpResponse(text, content_type=f"{media_type}; charset=utf-8")
        response["Cache-Control"] = "max-age=60, public"
        set_response_etag(response)
        return get_conditional_response(request, response["ETag"], response=response) or response

    return middleware
