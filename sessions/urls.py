from django.urls import include, path

from sessions.views import log, moves, seats

in_campaign = [
    path("moves/<move_id>/", moves.make, name="move"),
    path("moves/<move_id>/form/", moves.form, name="move-form"),
    path("log/", log.earlier, name="log"),
    path("stream/", log.stream, name="stream"),
    path("end-session/", log.end_session, name="end-session"),
    path("invite/", seats.renew_invite, name="renew-invite"),
    path("seats/<key>/remove/", seats.remove, name="remove-seat"),
    path("seats/<key>/recovery/", seats.offer_recovery, name="offer-recovery"),
]

urlpatterns = [
    path("join/<code>/", seats.join, name="join"),
    path("recover/<code>/", seats.recover, name="recover"),
    path("c/<campaign_key>/", include(in_campaign)),
]
