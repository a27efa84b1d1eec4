"""A volunteer follows docs/hosting.md from top to bottom."""

import re

import pytest

from tests.support.machine import PAGE, Machine, read_unit
from tests.support.mail import mail_server
from tests.support.visitor import play_out, start
from tests.support.waiting import program

pytestmark = [pytest.mark.cluster, pytest.mark.drill]
SETTING_UP = ["Install", "Settings", "Start", "HTTPS"]


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    with Machine(tmp_path_factory.mktemp("machine")) as machine, mail_server() as machine.mailbox:
        machine.typed = {
            "smtp+tls://user:password@mail.example:587": machine.mailbox.url,
            "https://cards.example": f"https://{machine.host}",
            "cards.example {": f"{machine.host} {{",
            "createsuperuser": "createsuperuser --noinput --username olga --email o@mail.example",
        }
        for heading in SETTING_UP:
            machine.follow(heading)
        yield machine


def test_no_commands_on_the_page_are_left_out():
    with_commands = re.findall(r"(?s)## ([^\n]*)\n(?:(?!\n#).)*?```sh\n", PAGE)
    assert with_commands == [*SETTING_UP, "Mail", "Backups", "Restore", "Upgrade"]
    assert PAGE.count("```sh") == len(with_commands)


def test_each_block_stops_at_a_step_that_fails():
    blocks = [block.splitlines() for block in re.findall(r"(?s)```sh\n(.*?)```", PAGE)]
    assert {line[-3:] for block in blocks for line in block[:-1]} == {" &&"}


def test_setting_up_again_keeps_what_the_volunteer_wrote(machine):
    files = [machine.root / "etc/oldmaid.env", machine.root / "etc/caddy/Caddyfile"]
    for file in files:
        file.write_text(f"{file.read_text()}# A note of my own.\n")
    for heading in ("Install", "Settings", "HTTPS"):
        machine.follow(heading)
    assert all("A note of my own" in file.read_text() for file in files)


def test_systemd_finds_no_fault_in_the_units(machine):
    analyse = program("systemd-analyze", install="apt-get install systemd")
    units = sorted(machine.units.iterdir())
    assert len(units) == 3
    # It only warns of a line that it does not understand.
    assert machine.run([analyse, "verify", *units]) == ""


def test_the_units_may_write_where_the_site_does(machine):
    data, backups = (f"{machine.root}/var/{each}/oldmaid" for each in ("lib", "backups"))
    assert f"\nOLDMAID_DATA_DIR={data}\n" in (machine.root / "etc/oldmaid.env").read_text()
    units = [read_unit(machine.units / f"{name}.service") for name in ("oldmaid", "oldmaid-backup")]
    assert [unit["Service"]["ReadWritePaths"] for unit in units] == [data, f"{data} {backups}"]


def test_the_volunteer_can_open_the_admin(machine):
    admin = machine.visitor().sign_in("olga").get("/admin/")
    assert (admin.status_code, "strict-transport-security" in admin.headers) == (200, True)


def test_mail_is_sent_and_leads_to_the_site(machine):
    mailbox = machine.mailbox
    machine.follow("Mail")
    assert mailbox.next_letter()["From"] == "Hill Street Card Club <cards@mail.example>"
    machine.visitor().sign_up("ana", email="ana@mail.example")
    assert (
        f"https://{machine.host}/accounts/" in mailbox.next_letter().get_body("plain").get_content()
    )


def test_a_guests_match_outlives_a_lost_data_folder_and_an_upgrade(machine):
    guests = [machine.visitor(), machine.visitor()]
    guests[1].join(code := guests[0].open_room())
    sockets = [guest.connect(code, ssl=machine.trust) for guest in guests]
    start(sockets)
    match = play_out(sockets)["match"]
    assert "WARNING" not in machine.services["oldmaid.service"].output

    machine.typed["2027-01-31T031500Z"] = machine.follow("Backups").strip()
    (machine.root / "var/lib/oldmaid/secret_key").unlink()
    later = guests[0].open_room()
    machine.follow("Restore")
    machine.follow("Restore")
    machine.follow("Upgrade")

    assert match in guests[1].get("/accounts/data.json").text
    assert guests[0].get(f"/r/{later}/").status_code == 404
    assert (machine.root / "var/lib/oldmaid").stat().st_mode & 0o077 == 0
    assert len(list(machine.root.glob("var/lib/oldmaid/before-restore/*/oldmaid.sqlite3"))) == 2
    assert len(list(machine.root.glob("var/backups/oldmaid/*/secret_key"))) == 2
