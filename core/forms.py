from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.functional import cached_property

# Each of their options counts as a field of its own.
_MERGED = (forms.MultipleChoiceField, forms.ModelMultipleChoiceField)


class Switch(forms.CheckboxInput):
    """Django takes any value for a tick, even `off`."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> bool:
        return data.get(name, "").lower() in ("on", "true", "1", "yes")


class ChangesOnlyForm(forms.Form):
    """Changes only what its user changed, however long its page has been open.

    Its page must include the hidden field `as_shown`, which holds the values that it showed.

    A field that comes back as it was shown takes today's value instead, before it is validated.
    Without `as_shown`, every value is taken as sent.
    """

    as_shown = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["as_shown"] = lambda: self._today().urlencode()

    def full_clean(self) -> None:
        if isinstance(self.data, QueryDict) and "as_shown" in self.data:
            self.data = self._changes_applied_to_today(self.data)
        super().full_clean()

    @cached_property
    def changed_data(self) -> list[str]:
        return [name for name in super().changed_data if name != "as_shown"]

    def _changes_applied_to_today(self, sent: QueryDict) -> QueryDict:
        shown, today, data = QueryDict(sent.get("as_shown")), self._today(), sent.copy()
        for field in self._editable():
            was, chosen, now = (set(each.getlist(field.name)) for each in (shown, sent, today))
            if isinstance(field.field.widget, Switch):
                # A pair of radio buttons says "off", where a checkbox says nothing.
                chosen = set(_as_sent(field.field.widget.value_from_datadict(sent, {}, field.name)))
            if was == chosen or isinstance(field.field, _MERGED):
                data.setlist(field.name, sorted((now - (was - chosen)) | (chosen - was)))
        # A page that comes back with errors shows today's values.
        data["as_shown"] = today.urlencode()
        return data

    def _today(self) -> QueryDict:
        """What a browser would send for a fresh page, untouched."""
        values = QueryDict(mutable=True)
        for field in self._editable():
            values.setlist(field.name, _as_sent(field.field.prepare_value(field.initial)))
        return values

    def _editable(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if not field.field.disabled]


def _as_sent(value: object) -> list[str]:
    if isinstance(value, bool):
        return ["on"] if value else []
    if isinstance(value, list):
        return [str(each) for each in value]
    return ["" if value is None else str(value)]
