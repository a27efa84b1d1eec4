from collections.abc import Collection
from typing import Any

from django import forms
from django.conf import settings

from accounts.fields import NameField
from accounts.models import Player
from accounts.names import made_up_name
from core.forms import ChangesOnlyForm, Switch
from games.engine.rulesets import DEFAULT_RULES, RULESETS
from games.table.options import turn_choices
from games.table.state import Options
from games.wording.rulesets import rules_choices


class JoinForm(ChangesOnlyForm):
    """Asks a guest's name. An account plays under its username, and is not asked."""

    name = NameField(
        label="Your name",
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
        newcomers = (data or {}).get("name") or made_up_name(unlike)
        super().__init__(data, initial={"name": player.name if player else newcomers})
        if not ask_name or (player and not player.is_guest):
            del self.fields["name"]

    @property
    def chosen_name(self) -> str:
        return str(self.cleaned_data.get("name", ""))


def _turn_choices() -> list[tuple[float, str]]:
    return [(each, f"{each} seconds") for each in turn_choices(settings.OLDMAID_TURN_SECONDS)]


class RoomForm(JoinForm):
    rules = forms.ChoiceField(
        required=False,
        initial=DEFAULT_RULES,
        choices=rules_choices,
        error_messages={"invalid_choice": f"The rules must be one of {', '.join(RULESETS)}."},
    )
    turn_seconds = forms.ChoiceField(
        label="Time for a turn",
        required=False,
        initial=lambda: settings.OLDMAID_TURN_SECONDS,
        choices=_turn_choices,
        error_messages={"invalid_choice": "A turn lasts 15, 30, 60 or 120 seconds."},
    )
    bluff = forms.BooleanField(label="Bluff play", required=False, widget=Switch)
    public = forms.BooleanField(
        label="List this table for anyone to join", required=False, widget=Switch
    )
    level = forms.ChoiceField(
        label="Bots",
        required=False,
        initial="novice",
        choices=[("novice", "Novice"), ("sharp", "Sharp")],
    )

    @property
    def options(self) -> Options:
        data = self.cleaned_data
        offered = {str(seconds): seconds for seconds, _ in _turn_choices()}
        return Options(
            turn_seconds=offered.get(data["turn_seconds"], settings.OLDMAID_TURN_SECONDS),
            rules=data["rules"] or DEFAULT_RULES,
            bluff=data["bluff"],
            public=data["public"],
        )


class FindForm(forms.Form):
    mode = forms.ChoiceField(required=False, choices=[("blind", "Blind"), ("bluff", "Bluff")])
    accounts_only = forms.BooleanField(required=False, widget=Switch)
