"""allauth's routes are listed one by one, so that none is reachable without a page of ours."""

from allauth.account import views as allauth
from allauth.account.decorators import secure_admin_login
from django.urls import include, path, re_path
from django.views.generic import RedirectView

from accounts import views
from accounts.views import limited_by_network as limited

_own = [
    path("accounts/", RedirectView.as_view(pattern_name="accounts:settings")),
    path("accounts/settings/", views.settings, name="settings"),
    path("accounts/delete/", views.delete, name="delete"),
    path("accounts/downloads/", views.downloads, name="downloads"),
    path("privacy/", views.privacy, name="privacy"),
]

_password = [
    path("change/", allauth.password_change, name="account_change_password"),
    path("reset/", limited(views.reset_password), name="account_reset_password"),
    path("reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    path(
        "reset/key/done/",
        allauth.password_reset_from_key_done,
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        limited(allauth.password_reset_from_key),
        name="account_reset_password_from_key",
    ),
]

_allauth = [
    path("signup/", limited(views.SignUpView.as_view()), name="account_signup"),
    path("login/", limited(allauth.login), name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("reauthenticate/", allauth.reauthenticate, name="account_reauthenticate"),
    path("email/", views.EmailView.as_view(), name="account_email"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$",
        views.ConfirmEmailView.as_view(),
        name="account_confirm_email",
    ),
    path("password/", include(_password)),
]

urlpatterns = [
    path("", include((_own, "accounts"))),
    path("accounts/", include(_allauth)),
    # The admin's own form has no limit on tries, so everyone signs in at ours.
    path("admin/login/", secure_admin_login(RedirectView.as_view(pattern_name="admin:index"))),
]
