from typing import Any

from django import forms

from accounts.names import clean_name


class NameField(forms.CharField):
    """A player's name, cleaned. Left blank, it is the empty string."""

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value)
        return clean_name(typed) if typed else ""
