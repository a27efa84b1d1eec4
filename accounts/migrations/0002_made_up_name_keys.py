from typing import Any

from django.db import migrations, models
from django.db.models import F, Value
from django.db.models.functions import Lower, Replace


def store_keys(apps: Any, schema_editor: Any) -> None:
    """Bold Bear becomes `bold-bear`, and a guest who went by it has no typed name."""
    players = apps.get_model("accounts", "Player").objects
    players.filter(name=F("alias")).update(name="", name_key="")
    players.update(alias=Lower(Replace("alias", Value(" "), Value("-"))))


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="player",
            name="alias",
            field=models.CharField(
                help_text="The key of the name that strangers see.", max_length=32
            ),
        ),
        migrations.AlterField(
            model_name="player",
            name="name",
            field=models.CharField(
                blank=True,
                help_text="What a guest typed, if anything. An account has its username.",
                max_length=240,
            ),
        ),
        migrations.RunPython(store_keys, migrations.RunPython.noop),
    ]
