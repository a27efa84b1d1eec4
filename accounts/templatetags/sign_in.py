from django import template
from django.contrib.auth import REDIRECT_FIELD_NAME
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlencode

register = template.Library()
_ON_THE_WAY_IN = ("account_login", "account_signup", "account_reset_password")


@register.simple_tag(takes_context=True)
def url_and_back(context: template.Context, route: str) -> str:
    """The address of the sign-in or sign-up page, which afterwards leads back to this page."""
    request = context.get("request")
    page = _page_to_return_to(request) if request else ""
    query = f"?{urlencode({REDIRECT_FIELD_NAME: page})}" if page not in ("", "/") else ""
    return reverse(route) + query


def _page_to_return_to(request: HttpRequest) -> str:
    route = request.resolver_match.view_name if request.resolver_match else ""
    if route.startswith(_ON_THE_WAY_IN):
        # allauth checks that it is on this site before it follows it.
        return request.POST.get(REDIRECT_FIELD_NAME) or request.GET.get(REDIRECT_FIELD_NAME, "")
    return request.get_full_path()
