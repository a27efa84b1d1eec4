import re
from copy import deepcopy
from html.parser import HTMLParser

from asgiref.sync import async_to_sync
from django.test import Client

from tests.support.visitor import PASSWORD, guests_on

NEW_PASSWORD = "two knaves and a teapot"


def sign_up(client, username, password=PASSWORD, path="/accounts/signup/", **fields):
    return client.post(
        path, {"username": username, "password1": password, "password2": password, **fields}
    )


def sign_in(client, login, password=PASSWORD, path="/accounts/login/"):
    return client.post(path, {"login": login, "password": password})


def can_sign_in(login, password=PASSWORD):
    return sign_in(Client(), login, password).status_code == 302


def player_of(client):
    return client.get("/privacy/").wsgi_request.player


def open_room(client, **fields):
    return client.post("/rooms/", fields).url.split("/")[2]


def guest_browser(name, **options):
    """With a table, which is a history."""
    client = Client(**options)
    open_room(client, name=name)
    return client


def device_code(client):
    page = client.post("/accounts/devices/code/", follow=True)
    return re.search(r'data-device-code="(\w+)"', page.text)[1]


def use_code(client, code, **fields):
    return client.post("/accounts/devices/link/", {"code": code, **fields})


def second_device_of(client, **options):
    other = Client(**options)
    assert use_code(other, device_code(client)).status_code == 302
    return other


def guests_of(client):
    return guests_on(client.get("/accounts/switch/").text)


def switch(client, name=None, **fields):
    chosen = {"player": guests_of(client)[name]} if name else {}
    return client.post("/accounts/switch/", chosen | fields)


def with_its_cookies(client):
    """The browser as it stays if the answer to what it sends next is lost."""
    twin = Client()
    twin.cookies = deepcopy(client.cookies)
    return twin


@async_to_sync
async def body(reply):
    return b"".join([piece async for piece in reply.streaming_content])


def link_in(text):
    return re.search(r"https?://\S+", text).group()


class Tab(HTMLParser):
    """A page left open. `save` sends its fields as a browser would, with the given changes."""

    def __init__(self, client, path):
        super().__init__()
        self.client, self.path = client, path
        self._show(client.get(path))

    def save(self, **changes):
        reply = self.client.post(self.path, self.fields | changes)
        if reply.status_code != 302:
            self._show(reply)
        return reply

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        kind, name = attributes.get("type"), attributes.get("name")
        if tag == "select":
            self._options = self.fields[name] = []
        elif tag == "option" and "selected" in attributes:
            self._options.append(attributes["value"])
        elif kind in ("checkbox", "radio") and "checked" in attributes:
            self.fields[name] = attributes.get("value", "on")
        elif tag == "input" and kind in ("hidden", "text"):
            self.fields[name] = attributes.get("value", "")

    def _show(self, reply):
        self.fields = {}
        self.feed(reply.text)
