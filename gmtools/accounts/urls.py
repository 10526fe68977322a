from django.urls import include, path

from gmtools.accounts import views
from gmtools.views import home

accounts = [
    path("", views.account, name="account"),
    path("sign-in/", views.sign_in, name="sign-in"),
    path("sign-out/", views.sign_out, name="sign-out"),
    path("unlock/", home.unlock, name="unlock"),
    path("unlock/<code>/", home.unlock_by_link, name="unlock-by-link"),
]

urlpatterns = [path("account/", include((accounts, "accounts")))]
