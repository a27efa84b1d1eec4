"""Which typed names may be shown beyond a private table.

The verdict is never stored, so a newer word list also covers the names that are already there.
"""

from functools import lru_cache

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.name_filter.contact_details import has_contact_details
from accounts.name_filter.rude_words import is_rude

NAMES_REMEMBERED = 8192


@lru_cache(NAMES_REMEMBERED)
def is_fit(name: str) -> bool:
    return not (has_contact_details(name) or is_rude(name))


def require_fit(name: str) -> None:
    """Raises ValidationError."""
    if has_contact_details(name):
        raise ValidationError(
            _(
                "That looks like a way to reach someone, such as a phone number, an address or "
                "an app. Keep those private, and choose another name."
            ),
            "contact_details",
        )
    if is_rude(name):
        raise ValidationError(
            _("That could be read as rude, and children play here. Choose another name."), "rude"
        )
