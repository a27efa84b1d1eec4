"""A username signs in however its owner's keyboard changes its case."""

import sys

import pytest
from django.contrib.auth.hashers import make_password
from django.test import Client

from accounts import players
from accounts.models import User
from accounts.names import sign_in_key_of
from tests.accounts.support import NEW_PASSWORD, can_sign_in, player_of, sign_in, sign_up
from tests.support.matches import account
from tests.support.migrations import as_of
from tests.support.visitor import PASSWORD

DOTLESS = "\N{LATIN SMALL LETTER DOTLESS I}"


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("username", "spellings"),
    [
        ("İpek", ["ipek", "İPEK", "IPEK", "İpek".lower()]),
        ("ipek", ["İpek", "İPEK"]),
        (f"Iş{DOTLESS}k", [f"{DOTLESS}ş{DOTLESS}k", "IŞIK", "işik"]),
        ("Οδυσσέας", ["ΟΔΥΣΣΕΑΣ", "οδυσσεας"]),
        ("Straße", ["STRASSE", "STRAẞE"]),
    ],
)
def test_each_spelling_signs_in_and_none_can_be_taken(username, spellings):
    assert sign_up(Client(), username).status_code == 302
    for spelling in spellings:
        assert can_sign_in(spelling), spelling
        assert "Someone already has that username" in sign_up(Client(), spelling).text


def test_every_letter_has_the_key_of_its_other_case():
    for letter in map(chr, range(sys.maxunicode)):
        if letter.upper() != letter.lower():
            assert sign_in_key_of(letter.upper()) == sign_in_key_of(letter.lower()), letter


def test_an_accent_that_capitals_keep_still_makes_another_name():
    assert len({sign_in_key_of(name) for name in ("Zofia", "Żofia", "Zófia")}) == 3


@pytest.mark.django_db
def test_the_key_follows_a_change_of_username():
    players.rename(player := account("Ana"), "İpek")
    assert User.objects.named("ipek").get() == player.user


@pytest.mark.drill
@pytest.mark.django_db(transaction=True)
def test_released_accounts_that_now_share_a_key_both_keep_working():
    passwords = {"İpek": PASSWORD, "ipek": NEW_PASSWORD, "İlker": PASSWORD}
    with as_of("accounts", "0001_initial") as apps:
        for name, password in passwords.items():
            released = apps.get_model("accounts", "User")
            released.objects.create(username=name, password=make_password(password))

    for name, password in passwords.items():
        for spelling in (name, name.upper(), name.lower()):
            assert sign_in(client := Client(), spelling, password).status_code == 302
            assert player_of(client).own_name == name
            assert Client().get(f"/players/{spelling}/").context["player"] == player_of(client)
    assert can_sign_in("ilker")
    assert not can_sign_in("ipek", PASSWORD)
