"""Django's and allauth's messages that players meet, listed so that our catalogues translate them.

Theirs address an adult, formally, and use other words than the pages around them. Ours win
because LOCALE_PATHS is read first. Only `make messages` and a test read this file.
"""

from django.utils.translation import gettext_noop

MESSAGES = (
    # Translators: This and the like are labels and errors in the forms for an account.
    gettext_noop("Username"),
    gettext_noop("Email address"),
    gettext_noop("Email (optional)"),
    gettext_noop("Password (again)"),
    gettext_noop("Current Password"),
    gettext_noop("New Password"),
    gettext_noop("New Password (again)"),
    gettext_noop("Forgot your password?"),
    gettext_noop("This field is required."),
    gettext_noop("Enter a valid email address."),
    gettext_noop("A user is already registered with this email address."),
    gettext_noop("You must type the same password each time."),
    gettext_noop("This password is too common."),
    gettext_noop("This password is entirely numeric."),
    # Translators: The place is "username" or "email address", without an article.
    gettext_noop("The password is too similar to the %(verbose_name)s."),
    gettext_noop("username"),
    gettext_noop("email address"),
)
