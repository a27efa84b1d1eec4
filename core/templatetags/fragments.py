"""A part of a page that many viewers share, rendered once for each language and set of values."""

from datetime import date

from django import template
from django.template import Context, Engine
from django.utils.safestring import SafeString

from core.remembering import remembered

MOST_REMEMBERED = 4096

register = template.Library()


@register.simple_tag(takes_context=True)
def fragment(context: Context, template_name: str, **values: object) -> SafeString:
    """As `{% include … only %}`. The template sees only these values, and must not look up more.

    They are the whole key, so a fragment is never stale, and holds nothing of another viewer's.
    """
    assert context.template is not None
    engine = context.template.engine
    return (_render if engine.debug else _recall)(engine, template_name, **values)


def _render(engine: Engine, template_name: str, /, **values: object) -> SafeString:
    _require_plain(tuple(values.values()))
    return engine.get_template(template_name).render(Context(values))


_recall = remembered(MOST_REMEMBERED)(_render)


def _require_plain(value: object) -> None:
    """A model or a request may change while it stays the same key."""
    if isinstance(value, tuple):
        for each in value:
            _require_plain(each)
    elif not isinstance(value, str | int | float | date | None):
        raise TypeError(f"A fragment takes plain values and tuples, not {type(value).__name__}.")
