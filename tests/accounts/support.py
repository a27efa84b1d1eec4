import re

from django.test import Client

from tests.support.visitor import PASSWORD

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


def link_in(text):
    return re.search(r"https?://\S+", text).group()
