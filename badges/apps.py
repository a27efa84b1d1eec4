from importlib import import_module

from django.apps import AppConfig


class BadgesConfig(AppConfig):
    name = "badges"

    def ready(self) -> None:
        import_module("badges.receivers")
        import_module("badges.registrations")
