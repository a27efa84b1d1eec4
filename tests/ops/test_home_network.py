"""`serve --host 0.0.0.0`. Every request here goes to loopback, and only names another host."""

from core import network
from tests.support.waiting import eventually


def test_the_invitation_is_one_that_a_phone_can_follow(own_site):
    site = own_site("--host", "0.0.0.0")
    eventually(lambda: "Ctrl-C" in site.output)
    host = site.visitor()
    code = host.open_room()
    # A machine with no network has only its own address to give.
    address = f"{next(iter(network.own_addresses()), '127.0.0.1')}:{site.port}"
    assert f"http://{address}/" in site.output
    assert ("█" in site.output) == bool(network.own_addresses())
    assert f"http://{address}/r/{code}/" in host.get(f"/r/{code}/").text
    assert host.get(f"/r/{code}/", headers={"Host": address}).status_code == 200
    assert host.get(f"/r/{code}/", headers={"Host": "elsewhere.example"}).status_code == 400
