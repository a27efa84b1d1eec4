from django import template

from core.addresses import is_only_this_machine

register = template.Library()
register.filter(is_only_this_machine)
