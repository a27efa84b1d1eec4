from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore

from accounts import players
from accounts.signals import clearing_out


@shared_task
def clear_out() -> None:
    players.clear_out_guests()
    SessionStore.clear_expired()
    clearing_out.send(None)
