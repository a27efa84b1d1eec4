from django.utils import translation
from django.utils.functional import lazy
from django.utils.translation import gettext, ngettext, pgettext

from core.wording import isolated
from games.engine.messages import InContext, Message, Plural


def say(message: Message) -> str:
    if isinstance(message, Plural):
        form = ngettext(message.key, message.plural_key, message.count)
    elif isinstance(message, InContext):
        form = pgettext(message.context, message.key)
    else:
        form = gettext(message.key)
    return form % {name: _in_words(value) for name, value in message.values.items()}


def _in_words(value: object) -> object:
    if isinstance(value, Message):
        return say(value)
    return isolated(value) if isinstance(value, str) else value


def say_in(language: str, message: Message) -> str:
    with translation.override(language):
        return say(message)


say_lazy = lazy(say, str)
