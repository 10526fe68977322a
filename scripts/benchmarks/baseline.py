"""The baseline view, which is the least a write can cost: middleware, a sign-in and one INSERT."""

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import Group
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_POST

from gmtools import urls


@login_required
@require_POST
def insert(request: HttpRequest) -> HttpResponse:
    # The app leaves this table empty, and it has one column and one index.
    Group.objects.create(name=request.POST["token"])
    return HttpResponse(status=204)


urlpatterns = [path("baseline/", insert), *urls.urlpatterns]
