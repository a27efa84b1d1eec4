"""A place in a page that any app may fill, so that the page need not know the app."""

from contextlib import suppress

from django import template
from django.apps import apps
from django.template import Context, Engine, Template, TemplateDoesNotExist
from django.utils.safestring import SafeString

from core.remembering import remembered

register = template.Library()


@register.simple_tag(takes_context=True)
def slot(context: Context, name: str) -> SafeString:
    """Render each app's `<label>/slots/<name>.html`, in the order of INSTALLED_APPS."""
    assert context.template is not None
    engine = context.template.engine
    parts = []
    for filling in (_fillings if engine.debug else _known_fillings)(engine, name):
        # What one app sets with `as` must not reach the page, or the next app.
        with context.push():
            parts.append(filling.render(context))
    return SafeString("".join(parts))


def _fillings(engine: Engine, name: str) -> list[Template]:
    found = []
    for app in apps.get_app_configs():
        with suppress(TemplateDoesNotExist):
            found.append(engine.get_template(f"{app.label}/slots/{name}.html"))
    return found


_known_fillings = remembered(1024)(_fillings)
