from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def fill_aliases_and_erase_banned_names(apps: Any, schema_editor: Any) -> None:
    """Entries had no made-up name of their own, and a ban left the typed one in the records."""
    players = apps.get_model("accounts", "Player").objects
    alias = Subquery(players.filter(pk=OuterRef("player")).values("alias"))
    banned = players.filter(banned=True)
    entries = apps.get_model("tournaments", "Entrant").objects
    entries.exclude(player=None).update(alias=alias)
    entries.filter(player__in=banned).update(name="", name_key="")
    seats = apps.get_model("games", "Participant").objects
    seats.filter(player__in=banned).exclude(entered_as="").update(entered_as=alias)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_made_up_names")]

    operations = [
        migrations.RunPython(fill_aliases_and_erase_banned_names, migrations.RunPython.noop)
    ]
