from typing import Any

from django.db import migrations

import accounts.models
from accounts.names import sign_in_key_of


def work_out_keys(apps: Any, schema_editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects
    keyed = [
        users.model(pk=pk, sign_in_key=sign_in_key_of(username))
        for pk, username in users.values_list("pk", "username")
    ]
    users.bulk_update(keyed, ["sign_in_key"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_time_zone"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="sign_in_key",
            field=accounts.models.SignInKeyField(
                db_index=True, default="", editable=False, max_length=100, of="username"
            ),
            preserve_default=False,
        ),
        migrations.RunPython(work_out_keys, migrations.RunPython.noop),
    ]
