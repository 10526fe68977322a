from django.urls import include, path

from gmtools.views import campaign, home

urlpatterns = [
    path("", home.home, name="home"),
    path("demo/", home.run_the_demo, name="demo"),
    path("c/<campaign_key>/", campaign.front_page, name="campaign"),
    path("c/<campaign_key>/", include("characters.urls")),
    path("", include("sessions.urls")),
]
