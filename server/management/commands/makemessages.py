import re
from pathlib import Path

from django.core.management.commands import makemessages


class Command(makemessages.Command):
    """Django's own, which also finds the engine's messages."""

    xgettext_options = [
        *makemessages.Command.xgettext_options,
        "--keyword=Message",
        "--keyword=Plural:1,2",
        "--keyword=InContext:1c,2",
    ]

    def build_potfiles(self) -> list[str]:
        """Undated, so that a template changes only when a message does."""
        templates = super().build_potfiles()
        for template in map(Path, templates):
            undated = re.sub(r'"POT-Creation-Date: .*\n', "", template.read_text("utf-8"))
            template.write_text(undated, "utf-8")
        return templates
