"""The site's own address, for links that are opened on another device."""

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

_ONLY_THIS_MACHINE = ("localhost", "127.0.0.1", "0.0.0.0", "[::1]")


def site_to_type(request: HttpRequest) -> str:
    """As a big screen shows it."""
    return site_url(request).partition("//")[2]


def site_url(request: HttpRequest) -> str:
    """The address that will work for a friend, which `localhost` would not."""
    if settings.OLDMAID_PUBLIC_URL:
        return str(settings.OLDMAID_PUBLIC_URL)
    own = f"{request.scheme}://{request.get_host()}"
    if is_only_this_machine(own):
        return str(getattr(request, "scope", {}).get("home_network_url", own))
    return own


def is_only_this_machine(address: str) -> bool:
    """`address` is a URL, with or without its scheme."""
    host = address.split("//")[-1].partition("/")[0]
    return split_domain_port(host)[0] in _ONLY_THIS_MACHINE
