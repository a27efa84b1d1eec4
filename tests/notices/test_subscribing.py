"""What is accepted as a subscription, and what ends one."""

from datetime import timedelta
from unittest.mock import ANY

import msgspec
import pytest
from django.test import Client

from accounts import players, tasks
from accounts.errors import Gone
from accounts.models import Device, Player
from notices import endpoints, subscriptions, vapid
from notices.models import Subscription
from tests.accounts import support
from tests.accounts.support import NEW_PASSWORD, second_device_of, sign_in, sign_up, switch
from tests.notices.support import Friend, after, subscribe
from tests.support.visitor import PASSWORD


# Only the check is run on these addresses. None is ever stored or sent to.
@pytest.mark.parametrize(
    "address",
    [
        "https://fcm.googleapis.com/fcm/send/a-b_c:APA91",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAAA",
        "https://web.push.apple.com/QGuQ",
        "https://wns2-par02p.notify.windows.com/w/?token=BQYAAA%2b%3d",
    ],
)
def test_the_browsers_own_services_are_known(address):
    assert endpoints.service_of(address) == "/".join(address.split("/")[:3])


@pytest.mark.parametrize(
    "address",
    [
        "http://fcm.googleapis.com/x",
        "https://fcm.googleapis.com:8443/x",
        "https://fcm.googleapis.com.other.example/x",
        "https://fcm.googleapis.com@other.example/x",
        "https://fcm.googleapis.com\\@other.example/x",
        "https://other.example#@fcm.googleapis.com/x",
        "https://other.example/https://fcm.googleapis.com/x",
        "https://storage.googleapis.com/x",
        "https://notpush.apple.com/x",
        "https://fcm.googleapis.com/x\r\nHost: other.example",
        "https://fcm.googleapis.com/x\n",
        "https://fcm.googleapis.com/" + "x" * 2000,
        "http://127.0.0.1:8001/x",
        "http://127.0.0.1:80000/x",
        "",
    ],
)
def test_no_other_address_is(address, settings):
    settings.OLDMAID_PUSH_ORIGINS = ["http://127.0.0.1:8000"]
    assert endpoints.service_of(address) is None


def test_a_bad_subscription_is_refused_with_a_reason(service, settings, client):
    good = service.device().subscription
    bad = [
        ("not JSON", "as JSON"),
        (b'{"endpoint": "\xff"}', "as JSON"),
        ('{"a":' + "[" * 30_000, "as JSON"),
        ({"endpoint": good["endpoint"]}, "as JSON"),
        (good | {"keys": good["keys"] | {"auth": "short"}}, "16 bytes"),
        (good | {"keys": good["keys"] | {"p256dh": "B" + "A" * 86}}, "P-256"),
        (good | {"keys": good["keys"] | {"p256dh": "ö" * 87}}, "P-256"),
    ]
    for body, reason in bad:
        reply = subscribe(client, body)
        assert (reply.status_code, reason in reply.json()["error"]) == (400, True), body
    settings.OLDMAID_PUSH_ORIGINS = []
    assert "known push service" in subscribe(client, good).json()["error"]
    assert not Player.objects.exists()


def test_subscribing_needs_the_token(service):
    assert (
        subscribe(Client(enforce_csrf_checks=True), service.device().subscription).status_code
        == 403
    )


def test_the_key_is_the_secret_keys_and_no_other(settings):
    key = vapid.public_key()
    settings.SECRET_KEY = "the same on every machine, and after every restore"
    assert vapid.public_key() != key
    # If this changed, an upgrade would end every subscription.
    assert vapid.public_key().startswith("BOXabblvVdwM73XY8NiR3PCp")


def test_the_settings_say_what_this_browser_has(ana, client):
    nobody = client.get("/notices/settings.json")
    expected = {"key": vapid.public_key(), "push": False, "mail": "unavailable", "token": ANY}
    assert nobody.json() == expected
    assert "no-store" in nobody["Cache-Control"]
    laptop = second_device_of(ana.client)
    assert not laptop.post("/notices/push/stop/").json()["push"]
    assert ana.settings["push"]
    assert not ana.client.post("/notices/push/stop/").json()["push"]
    assert not Subscription.objects.exists()


def test_a_browser_has_one_endpoint_and_an_endpoint_one_player(ana, ben, service):
    subscribe(ana.client, service.device().subscription)
    subscribe(ana.client, ben.device.subscription)
    (only,) = Subscription.objects.all()
    assert (only.player, only.endpoint) == (ana.player, ben.device.subscription["endpoint"])


def test_one_browser_too_many_takes_the_place_of_the_oldest(ana, service, monkeypatch):
    monkeypatch.setattr(subscriptions, "MOST_BROWSERS", 2)
    others = [Friend("Ana", service, second_device_of(ana.client)) for _ in range(2)]
    assert [each.settings["push"] for each in (ana, *others)] == [False, True, True]


def test_subscribing_is_limited(ana, service):
    for _ in range(subscriptions.SUBSCRIBING.most - 1):
        subscriptions.SUBSCRIBING.spend(str(ana.player.pk))
    assert subscribe(ana.client, ana.device.subscription).status_code == 200
    assert subscribe(ana.client, service.device().subscription).status_code == 429


def test_a_request_that_a_switch_has_overtaken_subscribes_nobody(ana, service):
    request = ana.client.get("/privacy/").wsgi_request
    switch(ana.client)
    keys = (late := service.device().subscription)["keys"]
    with pytest.raises(Gone):
        subscriptions.start_push(
            request, request.player, endpoints.Endpoint(late["endpoint"], **keys)
        )
    assert not Subscription.objects.exists()


def sign_out(friend):
    sign_up(friend.client, "Anastasia")
    friend.client.post("/accounts/logout/")


def change_password_elsewhere(friend):
    sign_up(friend.client, "Anastasia")
    sign_in(other := Client(), "Anastasia")
    fields = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    other.post("/accounts/password/change/", fields)


def let_the_session_lapse(friend):
    device = friend.player.devices.get()
    Device.objects.filter(pk=device.pk).update(last_seen_on=device.last_seen_on - timedelta(366))
    tasks.clear_out()


ENDS = {
    "signing out": sign_out,
    "a new password": change_password_elsewhere,
    "a lapsed session": let_the_session_lapse,
    "switching": lambda friend: switch(friend.client),
    "the others signed out": lambda friend: second_device_of(friend.client).post(
        "/accounts/devices/sign-out/"
    ),
    "a sign-up elsewhere": lambda friend: sign_up(second_device_of(friend.client), "Anastasia"),
    "a ban": lambda friend: players.ban(friend.player),
    "deletion": lambda friend: players.delete(friend.player),
}


@pytest.mark.parametrize("end", ENDS.values(), ids=ENDS)
def test_a_browser_that_is_no_longer_theirs_is_told_nothing(game, ana, ben, clock, end):
    end(ana)
    assert Subscription.objects.get().player == ben.player
    after(clock, minutes=1)
    assert ana.told() == []


def test_switching_on_one_browser_leaves_the_others(ana, service):
    laptop = Friend("Ana", service, second_device_of(ana.client))
    switch(laptop.client)
    assert (ana.settings["push"], Subscription.objects.count()) == (True, 1)


@pytest.mark.parametrize("has_account", [False, True])
def test_a_guest_who_signs_up_or_in_is_still_told(game, ana, clock, has_account):
    if has_account:
        sign_up(Client(), "Anastasia")
    (sign_in if has_account else sign_up)(ana.client, "Anastasia")
    assert not ana.player.is_guest
    tasks.clear_out()
    after(clock, minutes=1)
    assert (ana.settings["push"], ana.titles()) == (True, ["It’s your turn"])


def test_the_download_and_the_privacy_page_cover_them(game, ana):
    download = msgspec.json.decode(support.body(ana.client.get("/accounts/data.json")))
    assert download["notices"] == {
        "push": [
            {
                "endpoint": ana.device.subscription["endpoint"],
                "language": "en-gb",
                "created_at": "2027-01-04T12:00:00Z",
            }
        ],
        "mail": None,
        "unsent": [
            {"kind": "turn", "table": game.code, "due_at": "2027-01-04T12:01:00Z"},
            {"kind": "reminder", "table": game.code, "due_at": "2027-01-05T08:00:00Z"},
        ],
    }
    assert "push address" in ana.client.get("/privacy/").text
