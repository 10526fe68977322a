from django.urls import path

from characters.views import drafts, fights, sheets

urlpatterns = [
    path("characters/<key>/", sheets.sheet, name="sheet"),
    path("characters/<key>/numbers/<name>/", sheets.number, name="number"),
    path("cards/<key>/", sheets.drawer, name="drawer"),
    path("drafts/<key>/", drafts.draft, name="draft"),
    path("fight/", fights.fight, name="fight"),
    path("fight/<key>/", fights.fighter, name="fighter"),
]
