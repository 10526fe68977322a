from django.urls import path

from gmtools.api import pages
from gmtools.api.endpoints import api

urlpatterns = [
    path("api/v1/", api.urls),
    path("c/<campaign_key>/tokens/", pages.listing, name="tokens"),
    path("c/<campaign_key>/tokens/<key>/revoke/", pages.revoke, name="revoke-token"),
]
