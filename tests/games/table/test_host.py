from tests.games.table.sitting import Sitting


def test_a_connected_person_takes_over_when_the_host_leaves():
    sitting = Sitting("Ana")
    sitting.send("Ana", "add_bot")
    sitting.join("Ben")
    sitting.join("Cy")
    sitting.disconnect("Ben")
    sitting.send("Ana", "leave")
    assert (sitting.name_of("host"), sitting.name_of("owner")) == ("Cy", "Cy")


def test_the_next_to_sit_at_an_abandoned_table_is_its_host():
    sitting = Sitting("Ana")
    sitting.send("Ana", "leave")
    assert sitting.name_of("host") is None
    sitting.join("Ben")
    assert sitting.name_of("host") == "Ben"


def test_someone_stands_in_after_thirty_seconds_and_until_the_host_returns():
    sitting = Sitting("Ana", "Ben")
    sitting.disconnect("Ana")
    sitting.wait(29.9)
    assert sitting.name_of("host") == "Ana"
    sitting.wait(0.1)
    assert (sitting.name_of("host"), sitting.name_of("owner")) == ("Ben", "Ana")
    sitting.send("Ben", "add_bot")
    assert sitting.refused("Ben", "remove", id=sitting.seat("Ana")["id"]) == "not_allowed"
    sitting.connect("Ana")
    assert sitting.name_of("host") == "Ana"


def test_a_friend_who_comes_to_a_long_absent_host_stands_in_at_once():
    sitting = Sitting("Ana")
    sitting.disconnect("Ana")
    sitting.wait(600)
    sitting.join("Ben")
    assert sitting.name_of("host") == "Ben"


def test_a_stand_in_survives_a_reload_but_not_an_absence():
    sitting = Sitting("Ana", "Ben", "Cy")
    sitting.disconnect("Ana")
    sitting.wait(30)
    sitting.disconnect("Ben")
    sitting.wait(2)
    assert sitting.name_of("host") == "Ben"
    sitting.wait(28)
    assert sitting.name_of("host") == "Cy"


def test_presence_alone_does_not_raise_the_version():
    sitting = Sitting("Ana", "Ben")
    version = sitting.state()["version"]
    sitting.disconnect("Ben")
    assert (sitting.seat("Ben")["connected"], sitting.state()["version"]) == (False, version)
