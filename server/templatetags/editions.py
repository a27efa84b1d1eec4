from django import template

from server import editions

register = template.Library()
register.simple_tag(editions.current, name="edition")
register.simple_tag(editions.app_version)
