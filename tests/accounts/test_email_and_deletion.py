"""An account that is deleted from one browser while another changes its address."""

from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from allauth.account.models import EmailAddress
from django.db import connection
from django.db.models.signals import post_delete

from accounts import players
from accounts.models import User
from tests.accounts.support import player_of, sign_up


@pytest.mark.django_db(transaction=True)
def test_neither_waits_for_the_other_for_ever(client):
    sign_up(client, "ana", email="old@mail.example")
    player, deletions = player_of(client), []

    def delete():
        try:
            players.delete(player)
        finally:
            connection.close()

    def delete_meanwhile(**kwargs):
        post_delete.disconnect(delete_meanwhile, sender=EmailAddress)
        deletions.append(pool.submit(delete))
        # Long enough for it to take whichever locks it can.
        wait(deletions, timeout=0.3)

    with ThreadPoolExecutor() as pool:
        post_delete.connect(delete_meanwhile, sender=EmailAddress)
        reply = client.post("/accounts/email/", {"action_add": "", "email": "new@mail.example"})

    assert reply.status_code == 302
    assert [each.exception() for each in deletions] == [None]
    assert not User.objects.exists()
    assert not EmailAddress.objects.exists()
