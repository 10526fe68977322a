"""The page on which the GM pastes a class, corrects how it was split, tries it and saves it."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from msgspec.structs import replace

from characters import class_forms, scenes
from characters.class_forms import ClassForm, PasteForm
from characters.rules.catalogue import Brew, brews_of
from characters.rules.creation.class_list import CLASS_LIST, CLASSES, CharacterClass
from characters.rules.homebrew.class_editor import as_written, class_brew, write
from characters.rules.homebrew.copies import own_effects
from characters.rules.homebrew.editor import panel_id
from characters.rules.homebrew.trying import try_out
from characters.rules.scene import Scene
from sessions.access import gm_only
from sessions.engine.entries import digest
from sessions.engine.refusals import Refusal
from sessions.history.rendering import render_live
from sessions.models import Seat, new_code
from sessions.perform import BadInput, SentMove, perform
from sessions.views.moves import token_of

CHANGED_SINCE = "This class has changed since you opened it. Save again to replace it with yours."


@gm_only("GET", "POST")
def edit(request: HttpRequest, seat: Seat, key: str = "") -> HttpResponse:
    """Each button posts the whole form, and says in `do` what is wanted."""
    scene, sent = scenes.load(seat.campaign), request.POST
    brew = class_brew(scene, key)
    # If the class was deleted while it was being edited, a POST makes a new one.
    if key and not brew and request.method != "POST":
        raise Http404
    saved = _row_of(scene, brew) if brew else CharacterClass()
    do, _, number = sent.get("do", "").partition(" ")
    paste = PasteForm(sent if do == "split" else None, initial={"paste": sent.get("paste")})
    values = class_forms.values_sent(sent) if "name" in sent else class_forms.values_of(saved)
    context: dict[str, Any] = {"paste": paste, "brew": brew, "back": _list_url(seat)}
    if paste.is_valid():
        pasted = paste.cleaned_data["paste"]
        values = class_forms.values_from(pasted, saved)
        context |= {"remarks": pasted.remarks, "was_split": True}
    values = class_forms.with_one_more(values) if do == "add" else values
    form = ClassForm(scene, values, saved, is_checked=do in ("try", "save", "effects"))
    version = digest(as_written(saved))
    if form.is_valid() and do == "try":
        context |= _tried(scene, form.made, sent.get("templates", ""))
    elif form.is_valid() and brew and sent.get("version") != version:
        form.add_error(None, CHANGED_SINCE)
    elif form.is_valid() and _save(request, seat, form, brew):
        return redirect(_effects_url(seat, form, number) if do == "effects" else _list_url(seat))
    is_told = CHANGED_SINCE in form.non_field_errors()
    context |= {
        "form": form if brew or "name" in sent or (do and not paste.errors) else None,
        "version": version if is_told else sent.get("version", version),
        "token": new_code(),
    }
    response = render_live(request, seat, "characters/class_form.html", context)
    response.status_code = 422 if form.errors or paste.errors else 200
    return response


def _row_of(scene: Scene, brew: Brew) -> CharacterClass:
    row = CLASSES.printed_in(scene).row_of(brew)
    return replace(row, effects=own_effects(scene, row))


def _tried(scene: Scene, made: CharacterClass, wanted: str) -> dict[str, Any]:
    """Try a class with the templates up to the `wanted` letter, or else with all of them."""
    made = replace(made, slug="tried")
    level = made.letters.find(wanted) + 1 if wanted in list(made.letters) else len(made.letters)
    rows = made.rows_with(level)
    return {
        "tryout": try_out(scene, rows, seed=new_code(), level=level),
        "letters": made.letters,
        "letter": made.letters[level - 1],
        "tried": [row for row in rows if row.is_story],
    }


def _save(request: HttpRequest, seat: Seat, form: ClassForm, brew: Brew | None) -> bool:
    typed = {"written": as_written(form.made), "brew": brew.key if brew else ""}
    try:
        perform(seat, SentMove(write.id, typed=typed, token=token_of(request)))
    except BadInput as bad:
        form.add_error(None, str(bad))
    except Refusal as refusal:
        form.refuse(refusal)
    return not form.errors


def _list_url(seat: Seat) -> str:
    return reverse("screen", args=[seat.campaign.key, "homebrew"], fragment=panel_id(CLASS_LIST))


def _effects_url(seat: Seat, form: ClassForm, number: str) -> str:
    """Return the address of the effects of the ability of that number, or else of the class."""
    seat.campaign.refresh_from_db()
    brews = brews_of(scenes.load(seat.campaign), CLASSES.id)
    if not (brew := next((each for each in brews if each.name == form.made.name), None)):
        return _list_url(seat)
    args = [seat.campaign.key, brew.key]
    place = {str(at): each for at, each in form.places.items()}.get(number)
    part, anchor = ("", None) if place is None else (f"abilities.{place}", f"ability-{place}")
    back = reverse("class", args=args, fragment=anchor)
    return reverse("effects", args=args, query={"part": part, "back": back})
