from tests.games.table.sitting import Sitting


def test_two_strangers_start_after_a_countdown():
    sitting = Sitting("Ana", "Ben", public=True)
    assert sitting.state()["starts_at"] == sitting.now + 15_000
    sitting.wait(10)
    sitting.join("Cy")
    sitting.wait(5)
    assert sitting.state()["phase"] == "playing"


def test_a_full_table_starts_at_once_but_a_private_one_waits_for_its_host():
    assert Sitting("A", "B", "C", "D", public=True).state()["phase"] == "playing"
    assert Sitting("A", "B", "C", "D").state()["phase"] == "lobby"


def test_the_countdown_stops_and_the_seat_is_freed_when_a_stranger_wanders_off():
    sitting = Sitting("Ana", "Ben", public=True)
    sitting.disconnect("Ben")
    sitting.wait(29)
    assert (sitting.state()["phase"], len(sitting.names)) == ("lobby", 2)
    sitting.wait(1)
    assert len(sitting.names) == 1


def test_a_private_table_keeps_an_offline_seat():
    sitting = Sitting("Ana", "Ben")
    sitting.disconnect("Ben")
    sitting.wait(3600)
    assert sitting.names == ["Ana", "Ben"]


def test_bots_are_offered_after_twenty_seconds_alone():
    sitting = Sitting("Ana", public=True)
    assert sitting.state()["offer_bots_at"] == sitting.now + 20_000
    sitting.join("Ben")
    assert sitting.state()["offer_bots_at"] is None


def test_one_idle_stranger_cannot_hold_up_a_rematch():
    sitting = Sitting("Ana", "Ben", "Cy", public=True)
    sitting.wait(15)
    sitting.finish().wait(60)
    sitting.send("Ana", "rematch")
    assert sitting.state()["phase"] == "finished"
    sitting.wait(15)
    assert sitting.state()["phase"] == "playing"


def test_strangers_never_learn_anyones_name():
    sitting = Sitting("Ana")
    sitting.send("Ana", "configure", public=True)
    sitting.join("Ben")
    sitting.join("carol", account=True)
    sitting.send("Ana", "configure", public=False)
    assert sitting.names == ["Alias 1", "Alias 2", "Alias 3"]


def test_a_table_for_accounts_turns_guests_away():
    sitting = Sitting(public=True, accounts_only=True)
    sitting.join("ana", account=True)
    assert sitting.join_refused("Ben") == "accounts_only"


def test_listing_a_table_hides_the_private_match_that_it_last_played():
    sitting = Sitting("Ana")
    sitting.send("Ana", "add_bot")
    sitting.lose("Ana").send("Ana", "name_table", name="Sundays")
    sitting.send("Ana", "configure", public=True)
    state = sitting.state()
    assert (state["phase"], state["match"], state["matches"]) == ("lobby", None, 1)
    assert state["score"]["recent"] == []
    assert not [word for word in ("Ana", "Sundays") if word in str(state)]
    assert sitting.refused("Ana", "name_table", name="Call me") == "not_allowed"


def test_a_lasting_table_cannot_be_listed_even_once_its_host_is_alone():
    sitting = Sitting("Ana", "Ben").lose("Ben")
    sitting.send("Ben", "leave")
    assert sitting.state()["lasting"]
    assert sitting.refused("Ana", "configure", public=True) == "bad_option"
    sitting.send("Ana", "configure", public=False, rules="classic")
    assert (sitting.table.kind.idle_days, sitting.state()["rules"]) == (365, "classic")


def test_a_newcomer_is_not_stranded_beside_an_idle_tab():
    sitting = Sitting("Ana", "Ben", public=True)
    sitting.wait(15)
    sitting.finish().send("Ben", "leave")
    sitting.join("Cy")
    sitting.wait(15)
    assert sitting.state("Cy")["hand"]


def test_guests_keep_their_made_up_names_once_a_table_has_been_listed():
    opened_private, opened_public = Sitting("Ana"), Sitting("Ana", public=True)
    opened_private.send("Ana", "configure", public=True)
    for sitting in (opened_private, opened_public):
        sitting.send("Ana", "configure", public=False)
        sitting.send("Ana", "configure", bluff=True)
        sitting.join("Ben")
        assert sitting.names == ["Alias 1", "Alias 2"]
