"""Adds CORS headers and JSON errors to every response under /api/, whichever layer made it."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.cache import add_never_cache_headers

from gmtools.middleware.errors import API_PREFIX

View = Callable[[HttpRequest], HttpResponse]

_PREFLIGHT_HEADERS = {
    "Access-Control-Allow-Methods": "GET, POST",
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Allow-Private-Network": "true",
    "Access-Control-Max-Age": "7200",
}
_DETAILS = {
    400: "The request was malformed or too large.",
    404: "There is no such endpoint. /api/v1/openapi.json lists them; none ends in a slash.",
    405: "This endpoint does not take that method. The Allow header says which it takes.",
    500: "Something broke, and nothing was half done. The server's log has the details.",
}


def cors_and_json_errors(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith(API_PREFIX):
            return get_response(request)
        headers = request.headers
        is_preflight = request.method == "OPTIONS" and "Access-Control-Request-Method" in headers
        if is_preflight:
            response = HttpResponse(status=204, headers=_PREFLIGHT_HEADERS)
        else:
            response = _with_json_error(get_response(request))
            add_never_cache_headers(response)
        # A browser sends no cookie under "*", and the API would not read one.
        if is_preflight or "Authorization" in headers:
            response["Access-Control-Allow-Origin"] = "*"
            response["Access-Control-Expose-Headers"] = "Retry-After"
        return response

    return middleware


def _with_json_error(response: HttpResponse) -> HttpResponse:
    if response.status_code >= 400 and "json" not in response.get("Content-Type", ""):
        detail = _DETAILS.get(response.status_code, response.reason_phrase)
        response.content = JsonResponse({"detail": detail}).content
        response["Content-Type"] = "application/json"
        response["Content-Length"] = len(response.content)
    return response
