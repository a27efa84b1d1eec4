from django import template

from core.addresses import is_only_this_machine
from core.qr import qr_version

register = template.Library()
register.filter(is_only_this_machine)
register.filter(qr_version)
