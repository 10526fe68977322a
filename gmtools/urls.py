from django.urls import include, path

from gmtools.views import campaign, home, reference

urlpatterns = [
    path("", home.home, name="home"),
    path("demo/", home.run_the_demo, name="demo"),
    path("rules/", reference.index, name="rules"),
    path("rules/<chapter_id>/", reference.chapter, name="chapter"),
    path("rolls/<roll_id>/", reference.roll, name="roll"),
    path("c/<campaign_key>/", campaign.front_page, name="campaign"),
    path("c/<campaign_key>/", include("characters.urls")),
    path("", include("sessions.urls")),
]
