from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate


class ServerConfig(AppConfig):
    name = "server"

    def ready(self) -> None:
        from server.releases import before_migrating

        # It is sent once for each app that has models, and any one of them will do.
        pre_migrate.connect(before_migrating, sender=apps.get_app_config("accounts"))
