"""Who is on which device, and who has asked for what, is in the database and not in a process."""

from tests.support.visitor import start


def name_of(visitor):
    return visitor.get("/accounts/data.json").json()["player"]["name"]


def test_codes_guests_claims_and_sign_outs_outlast_a_kill(own_site):
    site = own_site()
    host, ben = sockets = site.table(2, name="Ana")
    start(sockets)
    hand = ben.state["hand"]
    seat, laptop = ben.state["seats"][1]["id"], host.visitor
    ben.close()
    host.wait(lambda state: not state["seats"][1]["connected"])
    borrowed = site.visitor()
    borrowed.post(f"/r/{host.code}/claim/", seat=seat)

    pupil = site.visitor()
    pupil.open_room(name="Cy")
    pupil.switch()

    used, lost_phone = laptop.device_code(), site.visitor()
    lost_phone.post("/accounts/devices/link/", code=used)
    laptop.post("/accounts/devices/sign-out/")
    unused = laptop.device_code()

    site.kill()
    site.start()

    assert lost_phone.get("/accounts/data.json").status_code == 302
    link = "/accounts/devices/link/"
    assert [lost_phone.post(link, code=each).status_code for each in (used, unused)] == [400, 302]
    assert (name_of(lost_phone), name_of(pupil.switch("Cy"))) == ("Ana", "Cy")
    claimant, host = borrowed.connect(host.code), laptop.connect(host.code)
    host.do("approve", id=host.state["claims"][0]["id"])
    assert claimant.wait(lambda state: state["you"] == 1)["hand"] == hand
    assert "Traceback" not in site.output
