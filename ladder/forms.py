from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _


class GuessForm(forms.Form):
    """A tell is named by its place in the list, since a page is never told their ids."""

    def __init__(self, data: Any, *, choices: Sequence[str]) -> None:
        super().__init__(data)
        self._tells = choices
        self.fields["choice"] = forms.TypedChoiceField(
            choices=list(enumerate(choices)),
            coerce=int,
            error_messages=dict.fromkeys(["required", "invalid_choice"], _("Choose a tell first.")),
        )

    @property
    def tell(self) -> str:
        return self._tells[int(self.cleaned_data["choice"])]
