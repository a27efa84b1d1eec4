"""A TV's way to a table that exists already, and the way that it shows to phones."""

import pytest

NEAR_MISSES = [
    "/r/{code}/screen",
    "/r/{lower}/screen/",
    "/R/{code}/Screen/.",
    "/r/{code}/tv",
    "/r/screen/{code}",
    "/{lower}/screen",
    "/screen/{code}/",
    "/tv/{lower}",
    "/join/?code={lower}&screen=on",
]


def test_a_near_miss_of_its_address_leads_to_the_screen(open_room, client):
    code = open_room()
    for typed in NEAR_MISSES:
        reply = client.get(typed.format(code=code, lower=code.lower()))
        assert reply.url == f"/r/{code}/screen/", typed


@pytest.mark.parametrize("typed", ["/join/?code={code}", "/{code}", "/r/{code}/sceen"])
def test_the_code_alone_leads_to_a_door_that_offers_the_screen(open_room, client, typed):
    code = open_room()
    page = client.get(typed.format(code=code), follow=True).text
    assert f'href="/r/{code}/screen/">Use this as the big screen' in page


@pytest.mark.parametrize("typed", ["/tv", "/screen/", "/r/screen/"])
def test_without_a_code_it_asks_for_one(db, client, typed):
    assert 'name="screen" value="on"' in client.get(typed).text


@pytest.mark.parametrize("path", ["/r/{code}/", "/r/{code}/screen/"])
@pytest.mark.parametrize("host", ["127.0.0.1:8000", "localhost", "[::1]:8000"])
def test_a_site_that_phones_cannot_reach_says_what_to_do(open_room, client, settings, path, host):
    settings.ALLOWED_HOSTS = ["*"]
    path = path.format(code=open_room())
    page = client.get(path, headers={"host": host}).text
    assert ("oldmaid serve --host" in page, "Scan it" in page) == (True, False)
    assert "--host" not in client.get(path, headers={"host": "192.168.1.5:8000"}).text
    settings.OLDMAID_PUBLIC_URL = "https://oldmaid.example"
    assert "--host" not in client.get(path, headers={"host": host}).text
