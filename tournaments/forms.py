from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from accounts.fields import NameField
from accounts.name_filter import require_fit
from accounts.names import LONGEST_TITLE
from core.forms import ChangesOnlyForm, Switch
from games.forms import OptionsForm
from games.table.state import NO_CLOCK, SLOW_TURNS
from tournaments import limits
from tournaments.models import Tournament

_BAD_ROUNDS = format_lazy(_("A tournament has from 1 to {most} rounds."), most=limits.MOST_ROUNDS)
_BAD_TURN = _("A tournament needs a clock of 15, 30, 60 or 120 seconds a turn.")


class TournamentForm(OptionsForm, ChangesOnlyForm):
    title = NameField(
        label=_("Title"),
        required=False,
        most=LONGEST_TITLE,
        validators=[require_fit],
        widget=forms.TextInput({"dir": "auto"}),
    )
    rounds = forms.TypedChoiceField(
        label=_("Rounds before the final"),
        required=False,
        initial=limits.USUAL_ROUNDS,
        coerce=int,
        choices=[(count, count) for count in range(1, limits.MOST_ROUNDS + 1)],
        error_messages={"invalid_choice": _BAD_ROUNDS},
    )
    made_up_names = forms.BooleanField(
        label=_("Made-up names for everyone"), required=False, widget=Switch
    )

    def __init__(self, data: Any = None, *, tournament: Tournament | None = None) -> None:
        super().__init__(data, initial=_choices_of(tournament) if tournament else None)
        # With no clock or a slow one, one person could hold up everyone.
        turn: Any = self.fields["turn_seconds"]
        turn.choices = [each for each in turn.choices if each[0] not in (NO_CLOCK, *SLOW_TURNS)]
        turn.error_messages["invalid_choice"] = _BAD_TURN

    @property
    def choices(self) -> dict[str, object]:
        options = self.options
        return {
            "title": self.cleaned_data["title"],
            "rounds": self.cleaned_data["rounds"] or limits.USUAL_ROUNDS,
            "made_up_names": self.cleaned_data["made_up_names"],
            "rules": options.rules,
            "bluff": options.bluff,
            "turn_seconds": options.turn_seconds,
        }


class EntryForm(forms.Form):
    name = NameField(
        label=_("Your name"),
        required=False,
        validators=[require_fit],
        widget=forms.TextInput(
            {"autocomplete": "nickname", "dir": "auto", "spellcheck": "false", "enterkeyhint": "go"}
        ),
    )


class RenameForm(forms.Form):
    new_name = NameField(validators=[require_fit])


def _choices_of(tournament: Tournament) -> dict[str, object]:
    as_stored = ("rounds", "rules", "bluff", "made_up_names")
    return {name: getattr(tournament, name) for name in as_stored} | {
        "title": tournament.shown_title,
        "turn_seconds": tournament.options.turn_seconds,
    }
