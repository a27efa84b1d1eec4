"""Leads a form that cannot be carried out back to the page that it stands on."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.encoding import escape_uri_path
from django.utils.http import url_has_allowed_host_and_scheme

View = Callable[..., HttpResponse]


def form_on(page: str) -> Callable[[View], View]:
    """Only a POST reaches the view. Anything else, such as a reload, goes back to `page`."""

    def decorate(view: View) -> View:
        @wraps(view)
        def post_or_go_back(request: HttpRequest, **route: str) -> HttpResponse:
            if request.method == "POST":
                return view(request, **route)
            return redirect(reverse(page, kwargs=route))

        marked: Any = post_or_go_back
        marked.form_page = page
        return post_or_go_back

    return decorate


def stale_form(request: HttpRequest) -> HttpResponse:
    return render(request, "403_csrf.html", {"page": _page_of(request)}, status=403)


def _page_of(request: HttpRequest) -> str:
    """The page that the form names, or else that its view names, or else its own address."""
    named = request.POST.get("page", "")
    if named.startswith("/") and url_has_allowed_host_and_scheme(named, None):
        return named
    route = request.resolver_match
    if route and (page := getattr(route.func, "form_page", None)):
        return reverse(page, kwargs=route.kwargs)
    query = request.GET.copy()
    if onward := request.POST.get("next"):
        query["next"] = onward
    return f"{escape_uri_path(request.path)}?{query.urlencode(safe='/')}".removesuffix("?")
