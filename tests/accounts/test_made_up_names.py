import pytest

from accounts import made_up_names, players
from accounts.models import Player
from tests.support.migrations import as_of


def test_every_made_up_name_reads_back_to_its_key_and_has_its_animal():
    assert len(made_up_names.KEYS) == 360
    for key in made_up_names.KEYS:
        words = made_up_names.in_words(key)
        assert made_up_names.key_in(words) == key
        assert made_up_names.animal_in(key) == words.split()[1].lower()


@pytest.mark.django_db
def test_a_guest_who_keeps_the_suggested_name_is_stored_with_no_english():
    guest = players.create_guest("Bold Bear")
    assert (guest.name, guest.alias, guest.avatar) == ("", "bold-bear", "bear")
    players.rename(guest, "Ana")
    assert (guest.name, guest.display_name) == ("Ana", "Ana")
    players.rename(guest, "Bold Bear")
    assert (guest.name, guest.display_name) == ("", "Bold Bear")


@pytest.mark.drill
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("loaded_after", ["0001_initial", "0004_sign_in_key"])
def test_the_migration_turns_released_names_into_keys(loaded_after):
    with as_of("accounts", loaded_after) as apps:
        released = apps.get_model("accounts", "Player").objects
        for name in ("Bold Bear", "Ana"):
            released.create(name=name, alias="Bold Bear", avatar="bear")
    found = [(each.name, each.alias, each.display_name) for each in Player.objects.order_by("pk")]
    assert found == [("", "bold-bear", "Bold Bear"), ("Ana", "bold-bear", "Ana")]
