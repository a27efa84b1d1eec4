"""A form changes only what its user changed, whatever has happened since its page was opened."""

import pytest
from django.contrib.auth.models import Group, Permission

from accounts import players
from accounts.models import Player, User
from tests.accounts.support import Tab, sign_in
from tests.support.matches import account

pytestmark = pytest.mark.django_db
SETTINGS = "/accounts/settings/"
UNTICKED = []


@pytest.fixture
def ana(client):
    player = account("ana")
    sign_in(client, "ana")
    return player


def stored(player, *fields):
    return Player.objects.values_list(*fields).get(pk=player.pk)


def test_a_new_avatar_leaves_a_private_profile_private(client, ana):
    older = Tab(client, SETTINGS)
    Tab(client, SETTINGS).save(private="on")
    older.save(avatar="frog")
    assert stored(ana, "avatar", "private") == ("frog", True)


def test_going_public_leaves_a_new_avatar(client, ana):
    players.change(ana, private=True)
    older = Tab(client, SETTINGS)
    Tab(client, SETTINGS).save(avatar="frog")
    older.save(private=UNTICKED)
    assert stored(ana, "avatar", "private") == ("frog", False)


def test_a_form_that_is_sent_twice_does_the_same_twice(client, ana):
    tab = Tab(client, SETTINGS)
    for _ in range(2):
        tab.save(avatar="frog", private="on")
        assert stored(ana, "avatar", "private") == ("frog", True)


def test_renaming_a_player_does_not_lift_a_ban_even_at_the_second_try(admin_client, ana):
    tab = Tab(admin_client, f"/admin/accounts/player/{ana.pk}/change/")
    players.ban(ana)
    assert tab.save(called="two words").context["errors"]
    tab.save(called="anna")
    assert stored(ana, "user__username", "banned") == ("anna", True)


def test_banning_a_player_does_not_bring_back_a_name_that_another_has_taken(admin_client, ana):
    tab = Tab(admin_client, f"/admin/accounts/player/{ana.pk}/change/")
    players.rename(ana, "anna")
    account("ana")
    tab.save(banned="on")
    assert stored(ana, "user__username", "banned") == ("anna", True)


def test_editing_an_account_does_not_restore_its_rights(admin_client, ana):
    lost, gained, chosen, dropped = (Group.objects.create(name=name) for name in "abcd")
    User.objects.filter(player=ana).update(is_staff=True, is_superuser=True)
    ana.user.groups.set([lost, dropped])
    tab = Tab(admin_client, f"/admin/accounts/user/{ana.user_id}/change/")
    User.objects.filter(player=ana).update(is_staff=False, is_superuser=False)
    ana.user.groups.set([gained, dropped])

    tab.save(username="anna", groups=[lost.pk, chosen.pk])

    rights = stored(ana, "user__username", "user__is_staff", "user__is_superuser")
    assert rights == ("anna", False, False)
    assert set(ana.user.groups.all()) == {gained, chosen}


def test_an_accounts_page_does_not_hold_its_password_hash(admin_client, ana):
    page = admin_client.get(f"/admin/accounts/user/{ana.user_id}/change/").text
    assert ana.user.password.rpartition("$")[2] not in page


def test_renaming_a_group_does_not_restore_its_rights(admin_client):
    Tab(admin_client, "/admin/auth/group/add/").save(
        name="helpers", permissions=[Permission.objects.get(codename="delete_user").pk]
    )
    group = Group.objects.get(permissions__codename="delete_user")
    tab = Tab(admin_client, f"/admin/auth/group/{group.pk}/change/")
    group.permissions.clear()
    tab.save(name="moderators")
    assert list(Group.objects.values_list("name", "permissions")) == [("moderators", None)]


def test_staff_who_may_only_look_can_open_each_page(client, ana):
    User.objects.update(is_staff=True)
    ana.user.user_permissions.set(Permission.objects.filter(codename__startswith="view_"))
    group = Group.objects.create(name="helpers")
    for page in (
        f"accounts/player/{ana.pk}",
        f"accounts/user/{ana.user_id}",
        f"auth/group/{group.pk}",
    ):
        assert client.get(f"/admin/{page}/change/").status_code == 200
