from django.urls import include, path

from gmtools.transfers import views

in_campaign = [
    path("campaign.json", views.export_campaign, name="export-campaign"),
    path("sessions/<int:number>/end-and-export/", views.end_and_export, name="end-and-export"),
    path("characters/<key>/character.json", views.export_character, name="export-character"),
    path("bring/", views.bring_character, name="bring-character"),
    path("bring/again/", views.bring_second_copy, name="bring-second-copy"),
    path("delete/", views.delete_campaign, name="delete-campaign"),
]

urlpatterns = [
    path("import/", views.import_campaign, name="import-campaign"),
    path("c/<campaign_key>/", include(in_campaign)),
]
