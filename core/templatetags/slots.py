"""A place in a page that any app may fill, so that the page need not know the app."""

from django import template
from django.apps import apps
from django.template import Context, TemplateDoesNotExist
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag(takes_context=True)
def slot(context: Context, name: str) -> SafeString:
    """Render each app's `<label>/slots/<name>.html`, in the order of INSTALLED_APPS."""
    assert context.template is not None
    parts = []
    for app in apps.get_app_configs():
        try:
            filling = context.template.engine.get_template(f"{app.label}/slots/{name}.html")
        except TemplateDoesNotExist:
            continue
        # What one app sets with `as` must not reach the page, or the next app.
        with context.push():
            parts.append([filling.render(context)])
    return format_html_join("", "{}", parts)
