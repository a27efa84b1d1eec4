"""allauth's routes are listed one by one, so that none is reachable without a page of ours."""

from allauth.account import views as allauth
from allauth.account.decorators import secure_admin_login
from django.urls import include, path, re_path
from django.views.generic import RedirectView

from accounts.views import account, devices, switch
from accounts.views.account import limited_by_network as limited

_own = [
    path("accounts/", RedirectView.as_view(pattern_name="accounts:settings")),
    path("accounts/settings/", account.settings, name="settings"),
    path("accounts/delete/", account.delete, name="delete"),
    path("accounts/downloads/", account.downloads, name="downloads"),
    path("accounts/switch/", switch.switch, name="switch"),
    path("accounts/switch/off/", switch.take_off, name="take_off"),
    path("accounts/name/", switch.rename, name="rename"),
    path("accounts/devices/", devices.own_devices, name="devices"),
    path("accounts/devices/sign-out/", devices.sign_others_out, name="sign_others_out"),
    path("accounts/devices/code/", devices.code, name="device_code"),
    path("accounts/devices/code/qr.svg", devices.qr_code, name="device_qr"),
    path("accounts/devices/link/", devices.link, name="link_device"),
    path("privacy/", account.privacy, name="privacy"),
]

_password = [
    path("change/", allauth.password_change, name="account_change_password"),
    path("reset/", limited(account.reset_password), name="account_reset_password"),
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
    path("signup/", limited(account.SignUpView.as_view()), name="account_signup"),
    path("login/", limited(allauth.login), name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("reauthenticate/", allauth.reauthenticate, name="account_reauthenticate"),
    path("email/", account.EmailView.as_view(), name="account_email"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$",
        account.ConfirmEmailView.as_view(),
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
