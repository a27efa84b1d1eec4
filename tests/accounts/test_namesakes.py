"""A guest cannot pass for an account."""

import pytest

from accounts import players
from games.models import Room
from tests.accounts.support import open_room
from tests.support.matches import account, seat_names

pytestmark = pytest.mark.django_db


def shown_at(code):
    return seat_names(Room.objects.get(code=code).table)[0]


@pytest.mark.parametrize("name", ["Émile", "éMILE", "Émil\N{CYRILLIC SMALL LETTER IE}"])
def test_a_guest_with_an_accounts_name_is_marked(client, name):
    account("Émile")
    assert shown_at(open_room(client, name=name)) == f"{name} (guest)"


def test_the_mark_follows_the_guests_own_changes_of_name(client):
    account("ana")
    code = open_room(client, name="Ben")
    client.post(f"/r/{code}/join/", {"name": "Ana"})
    assert shown_at(code) == "Ana (guest)"
    client.post(f"/r/{code}/join/", {"name": "Cy"})
    assert shown_at(code) == "Cy"
    account("cy")
    assert shown_at(code) == "Cy (guest)"


def test_the_mark_follows_an_account_that_comes_later_is_renamed_and_goes(client):
    code = open_room(client, name="Ana")
    player = account("ana")
    assert shown_at(code) == "Ana (guest)"
    players.rename(player, "anabel")
    assert shown_at(code) == "Ana"
    players.rename(player, "ANA")
    assert shown_at(code) == "Ana (guest)"
    players.delete(player)
    assert shown_at(code) == "Ana"
