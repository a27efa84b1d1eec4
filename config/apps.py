from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        # Shared tasks bind to whichever Celery app exists, so it must exist in every process.
        import_module("config.celery")
