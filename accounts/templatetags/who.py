"""What a page says about who is playing in this browser."""

from typing import Any

from django import template
from django.contrib.auth import REDIRECT_FIELD_NAME
from django.urls import reverse
from ua_parser import parse_os, parse_user_agent

from accounts import browsers, devices, stakes

register = template.Library()


@register.simple_tag(takes_context=True)
def here_after(context: template.Context, route: str) -> str:
    """The address of a page that afterwards leads back to this one."""
    return reverse(route, query={REDIRECT_FIELD_NAME: context["request"].get_full_path()})


@register.inclusion_tag("accounts/signed_out_notice.html", takes_context=True)
def signed_out_notice(context: template.Context) -> dict[str, Any]:
    """For a browser whose account has gone without its asking, as when an answer is lost."""
    request = context.get("request")
    # An error page may have no request, or one that no middleware has seen.
    if request is None or getattr(request, "player", True) or request.user.is_authenticated:
        return {}
    device = devices.accounts_on(browsers.in_cookie(request)).last()
    return {"request": request, "player": device and device.player}


@register.inclusion_tag("accounts/stake_notice.html", takes_context=True)
def stake_notice(context: template.Context) -> dict[str, Any]:
    request = context["request"]
    # Only a page that someone will read may use up the telling.
    is_read = request.method == "GET" and "Sec-Purpose" not in request.headers
    return {"stakes": stakes.to_tell_once(request.player) if request.player and is_read else []}


@register.filter
def device_name(user_agent: str) -> str:
    """Such as "Android · Chrome Mobile". Empty if it is unknown."""
    parts = parse_os(user_agent), parse_user_agent(user_agent)
    return " · ".join(part.family for part in parts if part)
