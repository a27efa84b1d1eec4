from typing import Any

from django.db import migrations
from django.db.models import F, Value
from django.db.models.functions import Lower, Replace


def store_keys(apps: Any, schema_editor: Any) -> None:
    """As migration 0002, for players whom `loaddata` brought in from an older dump after it."""
    players = apps.get_model("accounts", "Player").objects.filter(alias__contains=" ")
    players.filter(name=F("alias")).update(name="", name_key="")
    players.update(alias=Lower(Replace("alias", Value(" "), Value("-"))))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_sign_in_key")]

    operations = [migrations.RunPython(store_keys, migrations.RunPython.noop)]
