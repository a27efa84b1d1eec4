"""Django's `intcomma`, which looks up the language's formats anew for each number."""

from django import template
from django.contrib.humanize.templatetags import humanize

from core.remembering import remembered

register = template.Library()
register.filter("intcomma", remembered(4096)(humanize.intcomma), is_safe=True)
