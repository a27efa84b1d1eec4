"""What a duel's player is shown, and what is kept from them."""

import json

import pytest

from games.models import Match
from games.wording.sentences import say
from ladder.descriptions import tell_in_words, weakness_in_words
from tests.ladder.duelling import LOSS, WIN, Climber, habits_at, play, play_on_pointing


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
        assert 'id="notebook"' not in other.get(f"/r/{code}/").text


@pytest.mark.parametrize("kind", ["ladder", "daily", "gauntlet"])
@pytest.mark.parametrize("results", ["WWWWM", LOSS, WIN, "WS"])
def test_the_habits_are_told_only_once_they_cannot_be_played_against(climber, kind, results):
    told = results in (WIN, "WS") or (results == LOSS and kind != "ladder")
    code = climber.play(results, kind=kind)
    habits = habits_at(code)
    words = [say(tell_in_words(habits.tell)), say(weakness_in_words(habits.weakness))]
    assert climber.report(code)["habits"][:2] == (words if told else [])
    pages = "".join(climber.get(path).text for path in ("/", f"/{kind}/", f"/r/{code}/"))
    assert [each in pages for each in words] == [told, told]
    assert ('"weakness"' in climber.download()) == told


@pytest.mark.parametrize(("before", "kind"), [(0, "face"), (1, "place"), (4, None)])
def test_only_the_first_rungs_say_what_to_look_for(climber, before, kind):
    assert climber.report(climber.play(*["WS"] * before, ""))["look_for"] == kind


def test_the_faces_that_were_seen_are_kept_and_no_others(climber):
    code = climber.duel()
    look = play_on_pointing(code, at=2)
    fans = climber.report(code)["matches"][0]["theirs"]
    assert fans[0]["faces"] == [None, None, look, *[None] * (fans[0]["size"] - 3)]
    assert not any(look for fan in fans[1:] for look in fan["faces"])
    (faces,) = json.loads(climber.download())["duels"][0]["faces"].values()
    assert list(faces.values()) == [fans[0]["faces"]]


def test_a_showdowns_fans_are_kept_once_they_are_turned(climber):
    code = climber.play("WMLS")
    missed, passed = climber.report(code)["showdowns"]
    assert (missed["after"], missed["passed"], passed["after"], passed["passed"]) == (1, 0, 2, 1)
    assert [fan["taken"] == fan["maid"] for fan in missed["fans"] + passed["fans"]] == [0, 1, 1, 1]
    assert len(json.loads(climber.download())["duels"][0]["showdowns"]) == 2


def test_the_evidence_lasts_through_a_retry_and_not_beyond_its_rung(climber):
    first = climber.report(climber.play("LML"))
    code = climber.duel()
    (earlier,) = climber.report(code)["earlier"]
    assert earlier == {"matches": first["matches"], "showdowns": first["showdowns"]}
    play(code, "WS")
    assert climber.report(climber.duel())["earlier"] == []


def test_the_opponent_has_a_line_for_each_turn_of_events(climber):
    code = climber.duel()
    lines = [climber.report(code)["line"]]
    for result in "WWLLL":
        play(code, result)
        lines.append(climber.report(code)["line"])
    assert len(set(lines)) == len(lines)
