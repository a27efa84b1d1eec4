from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts import made_up_names
from accounts.fields import NameField
from accounts.models import Player
from core.forms import ChangesOnlyForm, Switch
from core.sealing import unseal
from games.engine.rulesets import DEFAULT_RULES
from games.models import Report
from games.services.reportable import Sighting
from games.table.kinds import Kind, Private, Public
from games.table.options import UNKNOWN_RULES, UNKNOWN_TURN, reason_not_to_list
from games.table.state import SLOW_TURNS, Options
from games.wording.rulesets import local_rules, rules_choices
from games.wording.sentences import say, say_lazy
from games.wording.turns import labelled_turns


class JoinForm(ChangesOnlyForm):
    """Asks a guest's name. An account plays under its username, and is not asked."""

    name = NameField(
        label=_("Your name"),
        required=False,
        widget=forms.TextInput({"autocomplete": "nickname", "dir": "auto", "spellcheck": "false"}),
    )

    def __init__(
        self,
        data: Any = None,
        *,
        player: Player | None,
        ask_name: bool = True,
        unlike: Collection[str] = (),
    ) -> None:
        # A newcomer has no name yet for an untouched field to stand for.
        newcomers = (data or {}).get("name") or made_up_names.in_words(made_up_names.choose(unlike))
        super().__init__(data, initial={"name": player.own_name if player else newcomers})
        # A page asks only a newcomer's name, so one that is out of date must not rename anyone.
        if not ask_name or (player and (not player.is_guest or "as_shown" in (data or {}))):
            del self.fields["name"]

    @property
    def chosen_name(self) -> str:
        return str(self.cleaned_data.get("name", ""))


class DoorForm(JoinForm):
    someone_else = forms.BooleanField(required=False, widget=Switch)
    """They are not the guest of that name whom the table knows."""


class RenameForm(forms.Form):
    new_name = NameField()


class OptionsForm(forms.Form):
    """How a match is played."""

    rules = forms.ChoiceField(
        label=_("Rules"),
        required=False,
        initial=local_rules,
        choices=rules_choices,
        error_messages={"invalid_choice": say_lazy(UNKNOWN_RULES)},
    )
    turn_seconds = forms.ChoiceField(
        label=_("Time for a turn"),
        required=False,
        initial=lambda: settings.OLDMAID_TURN_SECONDS,
        choices=labelled_turns,
        error_messages={"invalid_choice": say_lazy(UNKNOWN_TURN)},
    )
    bluff = forms.BooleanField(label=_("Bluff play"), required=False, widget=Switch)

    @property
    def options(self) -> Options:
        data = self.cleaned_data
        offered = {str(seconds): seconds for seconds, _ in labelled_turns()}
        return Options(
            turn_seconds=offered.get(data["turn_seconds"], settings.OLDMAID_TURN_SECONDS),
            rules=data["rules"] or DEFAULT_RULES,
            bluff=data["bluff"],
        )


class RoomForm(OptionsForm, JoinForm):
    public = forms.BooleanField(
        label=_("List this table for anyone to join"), required=False, widget=Switch
    )
    by_turns = forms.BooleanField(required=False, widget=Switch)
    """Asks for a slow bluff table for two. Of the other options, it keeps those that fit."""
    screen = forms.BooleanField(required=False, widget=Switch)
    level = forms.ChoiceField(
        label=_("Bots"),
        required=False,
        initial="novice",
        choices=[("novice", _("Novice")), ("sharp", _("Sharp"))],
    )

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if data.get("by_turns"):
            data.update(public=False, screen=False, bluff=True)
        chosen = data.get("public") and data.get("turn_seconds")
        if chosen and (reason := reason_not_to_list(float(chosen))):
            self.add_error("turn_seconds", say(reason))

    @property
    def options(self) -> Options:
        chosen = super().options
        if not self.cleaned_data["by_turns"]:
            return chosen
        seconds = chosen.turn_seconds if chosen.turn_seconds in SLOW_TURNS else SLOW_TURNS[0]
        return chosen.but(turn_seconds=seconds, for_two=True)

    @property
    def kind(self) -> Kind:
        return Public() if self.cleaned_data["public"] else Private()


class FindForm(forms.Form):
    mode = forms.ChoiceField(required=False, choices=[("blind", _("Luck")), ("bluff", _("Bluff"))])
    accounts_only = forms.BooleanField(required=False, widget=Switch)
    slow = forms.BooleanField(required=False, widget=Switch)
    instead_of = forms.CharField(required=False)
    """The code of a live table at which they have been waiting alone."""


class ReportForm(forms.Form):
    """`who` is sealed, so that the server chooses the name and no player's id is given away."""

    LIFETIME = timedelta(hours=1)

    who = forms.CharField(error_messages={"required": _("Choose who to report.")})
    reason = forms.ChoiceField(
        choices=Report.Reason.choices,
        error_messages=dict.fromkeys(
            ("required", "invalid_choice"), _("Choose one of the reasons.")
        ),
    )

    def clean_who(self) -> Sighting:
        if sighting := unseal(self.cleaned_data["who"], Sighting, self.LIFETIME):
            return sighting
        raise forms.ValidationError(_("That form is out of date. Go back and open it again."))
