"""The pages that show and edit a random table."""

from django.conf import settings
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from characters import scenes
from gmtools.forms import TableForm
from gmtools.middleware.limits import UploadLimit
from gmtools.rules.prep import table_card, tables
from gmtools.rules.prep.parsing import TOO_LARGE
from gmtools.rules.prep.records import RandomTable
from gmtools.rules.prep.tables import parse_cached
from sessions.access import gm_only
from sessions.engine.records import TABLE
from sessions.engine.refusals import Refusal
from sessions.history.rendering import is_redraw, render_form_page, render_live
from sessions.models import Seat, new_code
from sessions.perform import BadInput, SentMove, perform
from sessions.views.moves import token_of

ROWS_PER_PAGE = 100


@gm_only("GET")
def detail(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    table = scenes.load(seat.campaign).find(key)
    if not isinstance(table, RandomTable):
        if is_redraw(request):
            return HttpResponseClientRedirect(_prep_url(seat))
        raise Http404
    rows = Paginator(parse_cached(table.text).rows, ROWS_PER_PAGE).get_page(request.GET.get("page"))
    context = {"card": table_card(table), "rows": rows}
    return render_live(request, seat, "prep/table.html", context)


@UploadLimit(
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
    f"{TOO_LARGE} Your browser's Back button returns to the form.",
)
@gm_only("GET", "POST")
def edit(request: HttpRequest, seat: Seat, key: str | None = None) -> HttpResponse:
    """Preview a new or edited table, and save it once those rows have been previewed."""
    scene = scenes.load(seat.campaign)
    saved = found if isinstance(found := key and scene.find(key), RandomTable) else None
    # If the table was deleted while it was being edited, a POST makes a new one.
    if key and not saved and request.method != "POST":
        raise Http404
    posted = {"data": request.POST, "files": request.FILES} if request.method == "POST" else {}
    form = TableForm(scene, saved, **posted)
    if form.is_valid() and request.POST.get("save") == form.fingerprint and not form.has_conflict:
        _save(seat, form, token_of(request))
        if not form.errors:
            return redirect(_prep_url(seat))
    context = {
        "saved": saved,
        "form": form,
        "rows": form.parsed and Paginator(form.parsed.rows, ROWS_PER_PAGE).page(1),
        "was_not_saved": "save" in request.POST,
        "token": new_code(),
    }
    return render_form_page(request, seat, "prep/table_form.html", context)


def _save(seat: Seat, form: TableForm, token: str) -> None:
    table = form.table
    move, subject = (tables.edit, table.key) if table.key else (tables.write, TABLE)
    inputs = {"name": table.name, "text": table.text}
    try:
        perform(seat, SentMove(move.id, subject, inputs, token=token))
    except BadInput as bad:
        form.add_error("name" if "name" in bad.form.errors else None, str(bad))
    except Refusal as refusal:
        form.add_error(None, str(refusal))


def _prep_url(seat: Seat) -> str:
    return reverse("screen", args=[seat.campaign.key, "prep"])
