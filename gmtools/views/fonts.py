"""The two typefaces, cut down from their packages to what a page needs."""

from functools import cache
from io import BytesIO
from threading import Lock

import fontpkg
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

# Each font's family, and the weight or the range of weights that `tokens.css` uses.
_FONTS = {"serif": ("Vollkorn", 600), "sans": ("Source Sans 3", (400, 700))}
# Latin-1, and the signs that our own text uses. Other letters come from the device's fonts.
_CHARACTERS = [*range(0x20, 0x100), *map(ord, "Œœ–—‘’“”•…→−≤≥")]
_cutting = Lock()


@require_safe
@cache_control(public=True, max_age=30 * 24 * 60 * 60)
def font(request: HttpRequest, name: str) -> HttpResponse:
    if name not in _FONTS:
        raise Http404
    with _cutting:
        return HttpResponse(_cut_down(name), content_type="font/woff2")


@cache
def _cut_down(name: str) -> bytes:
    # Imported late, because fontTools is large and a process needs it at most twice.
    from fontTools import subset, ttLib
    from fontTools.varLib.instancer import instantiateVariableFont

    family, weights = _FONTS[name]
    face = ttLib.TTFont(fontpkg.path(family))
    subsetter = subset.Subsetter(subset.Options(layout_features=["kern", "lnum", "tnum"]))
    subsetter.populate(unicodes=_CHARACTERS)
    subsetter.subset(face)
    instantiateVariableFont(face, {"wght": weights}, inplace=True)
    face.flavor = "woff2"
    face.save(file := BytesIO())
    return file.getvalue()
