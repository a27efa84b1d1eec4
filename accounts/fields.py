from typing import Any

from django import forms

from accounts.names import MAX_CHARACTERS, clean_name


class NameField(forms.CharField):
    """A name, cleaned. Left blank, it is the empty string."""

    def __init__(self, *, most: int = MAX_CHARACTERS, **options: Any) -> None:
        super().__init__(**options)
        self.most = most

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value)
        return clean_name(typed, self.most) if typed else ""
