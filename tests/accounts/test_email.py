import re
import socket
from datetime import timedelta

import pytest
import time_machine
from django.core.management import call_command
from django.test import Client
from django.utils import timezone
from django.utils.html import strip_tags

from accounts import outbox
from accounts.models import User
from tests.accounts.support import NEW_PASSWORD, can_sign_in, link_in, player_of, sign_in, sign_up
from tests.support.mail import mail_server
from tests.support.visitor import PASSWORD
from tests.support.waiting import PATIENCE

pytestmark = pytest.mark.django_db
EMAIL = "ana@mail.example"


def ask_for_reset(email=EMAIL):
    return Client().post("/accounts/password/reset/", {"email": email}, follow=True)


def reset_by(link):
    client = Client()
    form = client.get(link).url
    return client.post(form, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})


@pytest.fixture
def confirmed(client, mailoutbox):
    sign_up(client, "ana", email=EMAIL)
    client.post(link_in(mailoutbox.pop().body))


@pytest.fixture(params=["refusing", "silent"])
def break_smtp(request, settings):
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        if request.param == "silent":
            server.listen()

        def switch_over():
            settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
            settings.EMAIL_HOST, settings.EMAIL_PORT = server.getsockname()
            settings.EMAIL_TIMEOUT = 0.1

        yield switch_over


def test_an_email_serves_for_nothing_until_it_is_confirmed(client, mailoutbox):
    sign_up(client, "ana", email="Ana@Mail.example")
    ask_for_reset()
    (letter,) = mailoutbox
    assert (letter.to, letter.from_email) == ([EMAIL], "Old Maid <noreply@localhost>")
    client.get(link_in(letter.body))
    assert not can_sign_in(EMAIL)

    client.post(link_in(letter.body))
    assert can_sign_in(EMAIL.upper())


def test_a_reset_link_works_once(confirmed, mailoutbox):
    ask_for_reset()
    link = link_in(mailoutbox[0].body)
    assert link in mailoutbox[0].alternatives[0].content
    reset_by(link)
    assert can_sign_in("ana", NEW_PASSWORD)
    assert not can_sign_in("ana")
    assert "That link won’t work" in Client().get(link).text


def test_a_reset_lets_in_someone_who_had_run_out_of_tries(confirmed, mailoutbox):
    for _ in range(10):
        sign_in(Client(), "ana", "a guess")
    assert not can_sign_in("ana")
    ask_for_reset()
    reset_by(link_in(mailoutbox[0].body))
    assert can_sign_in("ana", NEW_PASSWORD)


def test_the_reset_page_does_not_tell_who_has_an_account(confirmed, mailoutbox):
    assert ask_for_reset("nobody@mail.example").text == ask_for_reset().text
    assert [letter.to for letter in mailoutbox] == [[EMAIL]]


def test_someone_elses_claim_neither_blocks_nor_takes_an_address(client, mailoutbox):
    sign_up(Client(), "claimant", email=EMAIL)
    sign_up(client, "ana", email=EMAIL)
    claimants_link, own_link = (link_in(letter.body) for letter in mailoutbox)
    client.post(own_link)
    assert "already confirmed" in Client().post(claimants_link, follow=True).text

    mailoutbox.clear()
    ask_for_reset()
    (letter,) = mailoutbox
    assert letter.body.startswith("Hello ana,")
    by_email = Client()
    sign_in(by_email, EMAIL)
    assert player_of(by_email).display_name == "ana"


def test_a_parent_who_confirms_for_a_child_stays_signed_in_as_themselves(client, mailoutbox):
    sign_up(client, "mum")
    sign_up(Client(), "kid", email=EMAIL)
    link = link_in(mailoutbox[0].body)
    client.get(link)
    assert f"{EMAIL}</bdi> is confirmed" in client.post(link, follow=True).text
    assert player_of(client).display_name == "mum"
    assert User.objects.with_confirmed_email(EMAIL).get().username == "kid"


def test_the_operators_address_needs_no_confirming(mailoutbox):
    for name in ("boss", "deputy"):
        call_command("createsuperuser", "--noinput", username=name, email=EMAIL.title())
    ask_for_reset()
    assert [letter.body.split(",")[0] for letter in mailoutbox] == ["Hello boss"]


def test_the_old_address_serves_until_the_new_one_is_confirmed(confirmed, client, mailoutbox):
    client.post("/accounts/email/", {"action_add": "", "email": "new@mail.example"})
    assert (can_sign_in(EMAIL), can_sign_in("new@mail.example")) == (True, False)
    client.post(link_in(mailoutbox[0].body))
    assert (can_sign_in(EMAIL), can_sign_in("new@mail.example")) == (False, True)
    client.post("/accounts/email/", {"action_remove": "", "email": "new@mail.example"})
    assert not can_sign_in("new@mail.example")


def test_changing_the_address_later_on_asks_for_the_password(confirmed, client, mailoutbox):
    User.objects.update(date_joined=timezone.now() - timedelta(hours=1))
    reply = client.post("/accounts/email/", {"action_add": "", "email": "new@mail.example"})
    assert reply.url.startswith("/accounts/reauthenticate/")
    assert not mailoutbox
    client.post(reply.url, {"password": PASSWORD})
    assert [letter.to for letter in mailoutbox] == [["new@mail.example"]]


def test_links_lead_to_the_public_address(client, mailoutbox, settings):
    settings.OLDMAID_PUBLIC_URL = "https://oldmaid.example"
    sign_up(client, "ana", email=EMAIL)
    assert link_in(mailoutbox[0].body).startswith("https://oldmaid.example/accounts/confirm-email/")


def test_a_broken_mail_server_loses_no_account_and_settings_says_so(
    client, break_smtp, settings, caplog
):
    break_smtp()
    sign_up(client, "ana", email=EMAIL)
    outbox.wait_for_letters()
    assert "couldn’t send the email" in client.get("/accounts/settings/").text
    assert "Check EMAIL_URL" in caplog.text
    assert EMAIL not in caplog.text

    with mail_server() as mailbox:
        settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = mailbox.port, PATIENCE
        send_again(client)
        assert mailbox.next_letter()["To"] == EMAIL
        outbox.wait_for_letters()
    assert "couldn’t send the email" not in client.get("/accounts/settings/").text


def test_no_page_waits_for_the_mail_server_and_only_so_many_letters_do(
    confirmed, settings, monkeypatch
):
    monkeypatch.setattr(outbox, "MOST_AT_ONCE", 2)
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_TIMEOUT = PATIENCE
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.EMAIL_HOST, settings.EMAIL_PORT = silent.getsockname()
        ben, cy = Client(), Client()
        assert "sending a link" in ben.get(sign_up(ben, "ben", email="ben@mail.example").url).text
        assert "on its way" in ask_for_reset().text

        assert "couldn’t send" in cy.get(sign_up(cy, "cyd", email="cyd@mail.example").url).text
        assert "couldn’t send" in ask_for_reset().text
    outbox.wait_for_letters()


def test_without_smtp_the_reset_page_says_to_ask_the_operator(client, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
    for reply in (client.get("/accounts/password/reset/"), ask_for_reset()):
        assert "Ask the operator" in reply.text
        assert 'name="email"' not in reply.text


def change_to(client, email):
    return client.post("/accounts/email/", {"action_add": "", "email": email}, follow=True)


def send_again(client, email=EMAIL):
    return client.post("/accounts/email/", {"action_send": "", "email": email}, follow=True)


def test_during_a_change_settings_shows_both_addresses(confirmed, client):
    change_to(client, "new@mail.example")
    page = " ".join(strip_tags(client.get("/accounts/settings/").text).split())
    assert f"{EMAIL} Confirmed Changing to new@mail.example Not confirmed yet" in page


def test_past_the_limit_every_way_to_a_link_says_that_none_was_sent(client, mailoutbox):
    other, newcomer = Client(), Client()
    sign_up(other, "ben")
    sign_up(client, "ana", email=EMAIL)
    for _ in range(9):
        assert f'We’re sending a link to <bdi translate="no">{EMAIL}' in send_again(client).text

    for page in (
        send_again(client),
        change_to(other, EMAIL.upper()),
        newcomer.get(sign_up(newcomer, "cy", email=EMAIL).url),
    ):
        assert f'We haven’t sent a link to <bdi translate="no">{EMAIL}' in page.text
        assert "We’re sending" not in page.text
    assert len(mailoutbox) == 10


@pytest.mark.parametrize(
    ("email", "said"), [(EMAIL, "confirmed already"), ("old@mail.example", "no longer on your")]
)
def test_an_old_page_that_asks_for_a_needless_link(confirmed, client, mailoutbox, email, said):
    assert said in send_again(client, email).text
    assert not mailoutbox


def test_a_link_that_cannot_be_used_says_why(client, mailoutbox):
    def said_at(link):
        """On opening it, and on pressing the button of a page that was opened in time."""
        pages = (Client().get(link), Client().post(link, follow=True))
        (lede,) = {re.search(r'(?s)<p class="muted">(.*?)</p>', page.text)[1] for page in pages}
        return lede

    sign_up(client, "ana", email="typo@mail.example")
    change_to(client, EMAIL)
    replaced, latest = (link_in(letter.body) for letter in mailoutbox)
    assert "since been replaced" in said_at(replaced)
    assert "Part of it may be missing" in said_at(f"{latest[:-9]}/")
    with time_machine.travel(timezone.now() + timedelta(days=3, minutes=1)):
        assert "more than three days old" in said_at(latest)
    client.post(latest)
    assert "This address is confirmed" in said_at(latest)


def test_the_email_page_is_for_accounts(client):
    assert send_again(client).request["PATH_INFO"] == "/accounts/login/"
