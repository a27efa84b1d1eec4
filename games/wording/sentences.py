from django.utils import translation
from django.utils.functional import lazy
from django.utils.translation import gettext, ngettext, pgettext

from games.engine.messages import InContext, Message, Plural


def say(message: Message) -> str:
    if isinstance(message, Plural):
        form = ngettext(message.key, message.plural_key, message.count)
    elif isinstance(message, InContext):
        form = pgettext(message.context, message.key)
    else:
        form = gettext(message.key)
    values = message.values.items()
    return form % {name: say(each) if isinstance(each, Message) else each for name, each in values}


def say_in(language: str, message: Message) -> str:
    with translation.override(language):
        return say(message)


say_lazy = lazy(say, str)
