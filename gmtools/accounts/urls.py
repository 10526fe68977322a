from django.urls import include, path

from gmtools.accounts import views
from gmtools.views import home

accounts = [
    path("", views.account, name="account"),
    path("sign-in/", views.sign_in, name="sign-in"),
    path("sign-out/", views.sign_out, name="sign-out"),
    path("unlock/", home.unlock, name="unlock"),
]

urlpatterns = [path("account/", include((accounts, "accounts")))]
