from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore

from accounts import device_codes, devices, players
from accounts.signals import clearing_out


@shared_task
def clear_out() -> None:
    players.clear_out_guests()
    devices.clear_out()
    device_codes.clear_out()
    SessionStore.clear_expired()
    clearing_out.send(None)
