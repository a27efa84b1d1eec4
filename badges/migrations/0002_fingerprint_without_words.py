from typing import Any

from django.db import migrations

WITH_DESCRIPTIONS = "6e90ac9647a6587f"
WITH_EDITIONS = "a92654e987de1781"


def keep_progress(apps: Any, schema_editor: Any) -> None:
    """The same thirty badges have a new fingerprint, and no match need be read again for that."""
    progress = apps.get_model("badges", "Progress").objects
    progress.filter(catalogue=WITH_DESCRIPTIONS).update(catalogue=WITH_EDITIONS)


class Migration(migrations.Migration):
    dependencies = [("badges", "0001_initial")]

    operations = [migrations.RunPython(keep_progress, migrations.RunPython.noop)]
