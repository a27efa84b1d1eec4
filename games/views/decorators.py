from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

View = Callable[..., HttpResponse]


def form_on(page: str) -> Callable[[View], View]:
    """Only a POST reaches the view. Anything else, such as a reload, goes back to `page`."""

    def decorate(view: View) -> View:
        @wraps(view)
        def post_or_go_back(request: HttpRequest, **route: str) -> HttpResponse:
            if request.method == "POST":
                return view(request, **route)
            return redirect(reverse(page, kwargs=route))

        return post_or_go_back

    return decorate
