from django.urls import include, path

from gmtools.accounts import views as account
from gmtools.views import campaign, health, home, printing, reference, screens, table_screen, tables

accounts = [
    path("", account.account, name="account"),
    path("sign-in/", account.sign_in, name="sign-in"),
    path("sign-out/", account.sign_out, name="sign-out"),
    path("unlock/", home.unlock, name="unlock"),
    path("unlock/<code>/", home.unlock_by_link, name="unlock-by-link"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("health/", health.health, name="health"),
    path("demo/", home.run_the_demo, name="demo"),
    path("rules/", reference.index, name="rules"),
    path("rules/<chapter_id>/", reference.chapter, name="chapter"),
    path("rolls/<roll_id>/", reference.roll, name="roll"),
    path("c/<campaign_key>/", campaign.front_page, name="campaign"),
    path("c/<campaign_key>/screens/<screen_id>/", screens.screen, name="screen"),
    path("c/<campaign_key>/settings/", screens.settings, name="settings"),
    path("c/<campaign_key>/tables/new/", tables.write, name="write-table"),
    path("c/<campaign_key>/tables/<key>/", tables.page, name="random-table"),
    path("c/<campaign_key>/tables/<key>/edit/", tables.write, name="edit-table"),
    path("c/<campaign_key>/print/rules/", printing.the_rules, name="print-rules"),
    path("c/<campaign_key>/print/party/", printing.the_party, name="print-party"),
    path("c/<campaign_key>/print/spares/", printing.the_spares, name="print-spares"),
    path("c/<campaign_key>/characters/<key>/print/", printing.one_sheet, name="print-sheet"),
    path("watch/<code>/", table_screen.page, name="table-screen"),
    path("watch/<code>/stream/", table_screen.stream, name="table-screen-stream"),
    path("c/<campaign_key>/", include("characters.urls")),
    path("", include("sessions.urls")),
    path("account/", include((accounts, "accounts"))),
    path("", include("gmtools.api.urls")),
    path("", include("gmtools.transfers.urls")),
]
