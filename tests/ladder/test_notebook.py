"""What a duel's player is shown, what is kept from them, and naming the tell."""

import pytest

from games.models import Match
from games.wording.sentences import say
from ladder.descriptions import tell_in_words, weakness_in_words
from tests.ladder.duelling import LOSS, WIN, Climber, play, secret_at


def test_the_fans_are_those_of_the_records(climber):
    pages = climber.report(climber.play("WLW"))["matches"]
    assert [page["won"] for page in pages] == [True, False, True]
    for page, match in zip(pages, Match.objects.order_by("pk"), strict=True):
        for side, source in (("yours", 0), ("theirs", 1)):
            draws = [it for it in match.record["draws"] if it["from"] == source and it["fan"][1:]]
            shown = [(fan["cards"], fan["raised"], fan["taken"]) for fan in page[side]]
            assert shown == [(it["fan"], it["raised"], it["index"]) for it in draws]
            for fan in page[side]:
                assert fan["maid"] == (fan["cards"].index("QS") if "QS" in fan["cards"] else None)


def test_the_match_under_way_is_not_in_the_notebook(climber):
    assert climber.report(climber.duel())["matches"] == []


def test_only_the_duels_player_is_answered(climber):
    code = climber.play("W")
    rival = Climber()
    rival.duel()
    for other in (Climber(), rival):
        assert other.get(f"/duels/{code}.json").status_code == 404
        assert other.name_the_tell(code).status_code == 404
        assert 'id="notebook"' not in other.get(f"/r/{code}/").text
    assert climber.report(code)["guess"] is None


@pytest.mark.parametrize("kind", ["ladder", "daily"])
@pytest.mark.parametrize(("results", "told"), [("WWWW", False), (LOSS, False), (WIN, True)])
def test_the_habits_are_told_only_once_the_duel_is_won(climber, kind, results, told):
    code = climber.play(results, kind=kind)
    habits = secret_at(code).habits
    words = [say(tell_in_words(habits.tell)), say(weakness_in_words(habits.weakness))]
    assert climber.report(code)["habits"][:2] == (words if told else [])
    pages = "".join(climber.get(path).text for path in ("/", f"/{kind}/", f"/r/{code}/"))
    assert [each in pages for each in words] == [told, told]
    assert ('"weakness"' in climber.download()) == told


def test_the_right_tell_earns_a_star_that_outlasts_a_lost_duel(climber):
    code = climber.play("L")
    report = climber.name_the_tell(code).json()
    assert report["star"]
    assert report["choices"][report["guess"]] == say(tell_in_words(secret_at(code).habits.tell))
    assert climber.name_the_tell(code).json() == report
    play(code, "LL")
    assert climber.report(climber.duel())["star"]
    assert "You named the tell" in climber.get("/ladder/").text


def test_there_is_one_guess_in_each_duel(climber):
    code = climber.play("L")
    wrong = climber.name_the_tell(code, rightly=False).json()
    assert (wrong["star"], wrong["habits"]) == (False, [])
    again = climber.name_the_tell(code)
    assert (again.status_code, again.json()) == (
        409,
        {"error": "You have had your guess in this duel."},
    )
    play(code, "LL")
    assert climber.name_the_tell(climber.duel()).json()["star"]


def test_no_star_is_had_once_the_habits_have_been_told(climber):
    code = climber.play(WIN)
    assert climber.name_the_tell(code).status_code == 409
    assert not climber.report(code)["star"]


@pytest.mark.parametrize("fields", [{}, {"choice": 4}, {"choice": -1}, {"choice": "middle"}])
def test_a_guess_that_is_none_of_the_four_costs_nothing(climber, fields):
    code = climber.duel()
    reply = climber.post(f"/duels/{code}/tell/", fields)
    assert (reply.status_code, reply.json()) == (400, {"error": "Choose a tell first."})
    assert climber.name_the_tell(code).json()["star"]


def test_the_opponent_has_a_line_for_each_turn_of_events(climber):
    code = climber.duel()
    lines = [climber.report(code)["line"]]
    for result in "WWLLL":
        play(code, result)
        lines.append(climber.report(code)["line"])
    assert len(set(lines)) == len(lines)
