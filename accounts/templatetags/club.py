"""Tags, and not a context processor, which the 500 page and mail would go without."""

from django import template

from accounts import club

register = template.Library()
register.simple_tag(club.club_name)
register.simple_tag(club.site_name)
register.simple_tag(club.contact)
