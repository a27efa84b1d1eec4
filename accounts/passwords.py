from django.contrib.auth import password_validation
from django.utils.translation import ngettext


class MinimumLengthValidator(password_validation.MinimumLengthValidator):
    """Several of Django's catalogues lack its own wording of this, so ours holds it."""

    def get_error_message(self) -> str:
        return ngettext(
            "This password is too short. It must contain at least %(least)d character.",
            "This password is too short. It must contain at least %(least)d characters.",
            self.min_length,
        ) % {"least": self.min_length}
