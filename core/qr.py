from io import BytesIO

import segno
from django.http import HttpRequest, HttpResponse

from core.addresses import site_url
from core.caching import kept_if_current, version_of


def qr_response(url: str) -> HttpResponse:
    image = BytesIO()
    segno.make_qr(url).save(image, kind="svg", omitsize=True, light="#fff")
    return HttpResponse(image.getvalue(), "image/svg+xml")


def qr_version(request: HttpRequest) -> str:
    """A laptop's address on its home network may differ from one day to the next."""
    return version_of(site_url(request))


def lasting_qr_response(request: HttpRequest, path: str) -> HttpResponse:
    return kept_if_current(request, qr_response(site_url(request) + path), qr_version(request))
