from django import template

from games.views.room import is_only_this_machine

register = template.Library()
register.filter(is_only_this_machine)
