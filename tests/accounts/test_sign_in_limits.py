import time
from dataclasses import replace
from inspect import signature

import pytest
from allauth.account.adapter import DefaultAccountAdapter
from django.core.cache import cache
from django.test import Client

from accounts import limits
from accounts.adapter import AccountAdapter
from tests.accounts.support import can_sign_in, sign_in, sign_up
from tests.support.matches import account
from tests.support.visitor import PASSWORD

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _one_window(monkeypatch):
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now)


def test_an_account_has_ten_tries_however_its_name_is_spelt(client):
    account("ana")
    account("ben")
    for spelling in ["ana", "ANA", " Ana", "\uff41na", "a\u200bna"] * 2:
        assert "don’t go together" in sign_in(client, spelling, "a guess").text
    assert "Too many failed tries" in sign_in(client, "ana").text
    assert can_sign_in("ben")


def test_another_host_header_gives_no_more_tries():
    account("ana")
    for port in range(10):
        sign_in(Client(headers={"host": f"testserver:{8000 + port}"}), "ana", "a guess")
    assert not can_sign_in("ana")


def test_allauth_still_has_the_private_method_that_the_adapter_replaces():
    name = "_get_login_attempts_cache_key"
    theirs, ours = (signature(vars(each)[name]) for each in (DefaultAccountAdapter, AccountAdapter))
    assert list(theirs.parameters) == list(ours.parameters)


def test_a_network_that_tries_many_accounts_gets_the_429_page(client, monkeypatch):
    monkeypatch.setattr(limits, "ACCOUNT_FORMS", replace(limits.ACCOUNT_FORMS, most=3))
    replies = [sign_in(client, f"user{number}") for number in range(4)]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 429]
    assert "Try again in ten minutes" in replies[-1].text
    assert sign_in(Client(REMOTE_ADDR="192.0.2.1"), "user0").status_code == 200


@pytest.mark.drill
def test_a_class_of_forty_meets_no_limit(mailoutbox):
    for number in range(40):
        client, name = Client(), f"pupil{number}"
        assert sign_up(client, name, "short").status_code == 200
        assert sign_up(client, name, email=f"{name}@school.example").status_code == 302
        client.post("/accounts/logout/")
        assert "don’t go together" in sign_in(client, name, "mistyped").text
        assert sign_in(client, name).status_code == 302
    assert len(mailoutbox) == 40


def test_the_admin_has_no_sign_in_form_of_its_own(client):
    user = account("boss").user
    user.is_staff = True
    user.save()
    reply = client.post("/admin/login/?next=/admin/", {"username": "boss", "password": PASSWORD})
    assert reply.url == "/accounts/login/?next=%2Fadmin%2F"
    assert client.get("/admin/").status_code == 302

    assert sign_in(client, "boss", path=reply.url).url == "/admin/"
    assert client.get("/admin/").status_code == 200
    assert client.post("/admin/login/", {"username": "other", "password": "x"}).url == "/admin/"


def test_the_switch_lifts_allauths_limits_too(site):
    visitor = site.visitor().sign_up("unlimited")
    # The email page, because its limit can be reached without hashing a password.
    assert {visitor.post("/accounts/email/").status_code for _ in range(22)} == {302}


def test_a_counter_that_vanishes_as_it_is_read_starts_again(monkeypatch):
    rate = limits.Rate(2, "Too many.", name="trial", seconds=10**9)
    rate.spend("ana")
    incr = cache.incr
    monkeypatch.setattr(cache, "incr", lambda key: cache.clear() or incr(key))
    rate.spend("ana")
    assert rate.spent_by("ana") == 1
