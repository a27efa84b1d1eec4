from django.utils import translation
from django.utils.functional import lazy
from django.utils.translation import gettext, ngettext

from games.engine.messages import Message, Plural


def say(message: Message) -> str:
    if isinstance(message, Plural):
        form = ngettext(message.key, message.plural_key, message.count)
    else:
        form = gettext(message.key)
    values = message.values.items()
    return form % {name: say(each) if isinstance(each, Message) else each for name, each in values}


def say_in(language: str, message: Message) -> str:
    with translation.override(language):
        return say(message)


say_lazy = lazy(say, str)
