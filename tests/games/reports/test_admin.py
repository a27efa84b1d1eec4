import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.test import Client

from accounts import players
from accounts.models import Player, User
from games.models import Participant, Report, Room
from games.services import records
from tests.games.reports.support import report
from tests.support.matches import account, finished_table, record_match, seat_names

pytestmark = pytest.mark.django_db
REPORTS = "/admin/games/report/"


def decide(browser, sent, **fields):
    return browser.post(f"{REPORTS}{sent.pk}/change/", fields)


def act(browser, action, *chosen):
    return browser.post(REPORTS, {"action": action, "_selected_action": [it.pk for it in chosen]})


def outcomes():
    return list(Report.objects.order_by("pk").values_list("outcome", flat=True))


def seated(table):
    return seat_names(Room.objects.get(code=table.code).table)


def helper(*rights):
    user = User.objects.create_user("helper", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__in=rights))
    browser = Client()
    browser.force_login(user)
    return browser


@pytest.fixture
def sent(table):
    """Two alike, one for another reason, and one about someone else."""
    return [
        table.report("Rude", by="Ana"),
        table.report("Rude", by="Cy"),
        table.report("Rude", by="Cy", reason="cheating"),
        table.report("Ana", by="Rude"),
    ]


def test_the_list_opens_on_those_that_wait(admin_client, sent):
    def listed(**query):
        return list(admin_client.get(REPORTS, query).context["cl"].result_list)

    act(admin_client, "dismiss", sent[3])
    assert listed() == sent[2::-1]
    assert listed(outcome="dismissed") == [sent[3]]
    assert listed(outcome="any") == sent[::-1]
    assert listed(q="cy") == [sent[2], sent[1]]


def test_it_shows_the_name_then_and_now_as_text(admin_client, table):
    players.rename(table.players["Rude"], "<i>Then")
    sent = table.report("<i>Then", by="Ana")
    players.rename(table.players["Rude"], "<i>Now")
    players.delete(table.players["Ana"])
    for path in (REPORTS, f"{REPORTS}{sent.pk}/change/"):
        page = admin_client.get(path).text
        for words in ("&lt;i&gt;Then", "&lt;i&gt;Now", f"Table {table.code}", "Former player"):
            assert words in page


def test_the_match_is_linked_once_it_has_a_record(admin_client, table):
    finished = finished_table([table.players["Ana"], table.players["Rude"]])
    sent = table.report("Rude", by="Ana")
    Report.objects.update(match=finished.play.id)
    path = f"{REPORTS}{sent.pk}/change/"
    assert "no replay yet" in admin_client.get(path).text
    link = records.write(finished).get_absolute_url()
    assert f'href="{link}">Watch the replay' in admin_client.get(path).text


def test_a_rename_reaches_the_table_and_closes_those_alike(admin_client, table, sent):
    decide(admin_client, sent[0], new_name="Polite")
    assert seated(table) == ["Ana", "Polite", "Cy"]
    assert outcomes() == ["renamed", "renamed", "waiting", "waiting"]
    assert Report.objects.get(pk=sent[0].pk).name == "Rude"


@pytest.mark.parametrize("in_the_list", [False, True])
def test_a_ban_closes_all_about_that_player(admin_client, table, sent, in_the_list):
    if in_the_list:
        act(admin_client, "ban", sent[0], sent[1])
    else:
        decide(admin_client, sent[0], ban="on")
    assert seated(table) == ["Ana", "Cy"]
    assert outcomes() == ["banned", "banned", "banned", "waiting"]


def test_an_old_tab_undoes_nothing(admin_client, table, sent):
    decide(admin_client, sent[0], new_name="Polite", ban="on")
    decide(admin_client, sent[0])
    rude = Player.objects.get(pk=table.players["Rude"].pk)
    assert (rude.name, rude.banned, outcomes()[0]) == ("Polite", True, "banned")


def test_saving_with_nothing_chosen_dismisses_it_and_it_can_be_sent_anew(admin_client, table, sent):
    decide(admin_client, sent[2])
    table.report("Rude", by="Cy", reason="cheating")
    assert outcomes() == ["waiting", "waiting", "dismissed", "waiting", "waiting"]


def test_an_account_gets_only_a_free_username(admin_client, client):
    rude, _ = account("rude"), account("ben")
    sent = report(client, "/players/rude/", "rude")
    assert decide(admin_client, sent, new_name="BEN").context["errors"]
    assert outcomes() == ["waiting"]
    decide(admin_client, sent, new_name="polite")
    assert User.objects.get(player=rude).username == "polite"


def test_a_local_is_renamed_and_not_their_keeper(admin_client, table):
    rude = table.players["Rude"]
    table.add_local("Rude", "Ruder")
    earlier = record_match([rude, table.players["Ana"]]).participants.filter(seat=1)
    earlier.update(player=None, keeper=rude, local_name="Ruder", local_alias="snug-owl")

    decide(admin_client, table.report("Ruder", by="Ana"), new_name="Mia")

    assert seated(table) == ["Ana", "Rude", "Cy", "Mia"]
    assert Participant.objects.get(keeper=rude).local_name == "Mia"


def test_a_local_who_was_given_a_made_up_name_is_renamed_too(admin_client, table):
    table.add_local("Rude", "Snug Owl")
    decide(admin_client, table.report("Snug Owl", by="Ana"), new_name="Mia")
    assert seated(table) == ["Ana", "Rude", "Cy", "Mia"]


def test_staff_are_not_banned_and_their_report_waits_on(admin_client, client):
    boss = account("boss")
    User.objects.filter(player=boss).update(is_staff=True)
    decide(admin_client, report(client, "/players/boss/", "boss"), ban="on")
    assert (Player.objects.get(pk=boss.pk).banned, outcomes()) == (False, ["waiting"])


def test_a_helper_without_rights_to_reports_sees_none(sent):
    assert helper("change_player").get(REPORTS).status_code == 403


def test_a_helper_who_may_only_look_changes_nothing(sent):
    browser = helper("view_report", "change_player")
    assert "Rude" in browser.get(f"{REPORTS}{sent[0].pk}/change/").text
    assert decide(browser, sent[0], ban="on").status_code == 403
    act(browser, "ban", sent[0]), act(browser, "dismiss", sent[0])
    assert set(outcomes()) == {"waiting"}


def test_renaming_and_banning_take_the_right_to_change_players(table, sent):
    browser = helper("change_report")
    assert "new_name" not in browser.get(f"{REPORTS}{sent[0].pk}/change/").text
    act(browser, "ban", sent[2])
    decide(browser, sent[0], new_name="Polite", ban="on")
    assert seated(table) == ["Ana", "Rude", "Cy"]
    assert outcomes() == ["dismissed", "dismissed", "waiting", "waiting"]


def test_deleting_a_player_takes_no_right_to_reports_and_leaves_no_name(admin_client, table, sent):
    decide(admin_client, sent[0], ban="on")
    path = f"/admin/accounts/player/{table.players['Rude'].pk}/delete/"
    assert helper("delete_player").post(path, {"post": "yes"}).status_code == 302
    assert list(Report.objects.all()) == [sent[3]]
    assert LogEntry.objects.exists()
    assert "Rude" not in str(list(LogEntry.objects.values()))
