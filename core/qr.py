from io import BytesIO

import segno
from django.http import HttpResponse


def qr_response(url: str) -> HttpResponse:
    image = BytesIO()
    segno.make_qr(url).save(image, kind="svg", omitsize=True, light="#fff")
    return HttpResponse(image.getvalue(), "image/svg+xml")
