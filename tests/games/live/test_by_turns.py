"""Two people who are never online together, on the real site."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.site import Site
from tests.support.wrong_clock import oldmaid_on_wrong_clock

HOUR = 3_600


def dealt_to_two(site):
    """The code, who is to offer, and who is to draw."""
    while True:
        people = site.visitor(), site.visitor()
        code = people[0].open_room(by_turns="on")
        people[1].join(code)
        host = people[0].connect(code)
        host.close()
        if host.state["step"] == "offer":
            return code, people[host.state["source"]], people[host.state["turn"]]


def test_a_draw_keeps_the_pointing_that_the_table_was_shown_and_the_reaction(site):
    code, source, mover = dealt_to_two(site)
    first = source.connect(code)
    first.move()
    fan = first.wait(lambda state: state["step"] == "draw")["fan"]
    assert first.refused("point", index=0) == "not_your_turn"
    first.close()

    second = mover.connect(code)
    assert second.refused("point", index=len(fan)) == "bad_index"
    for index in (1, None, 0):
        second.send("point", index=index)
    second.do("draw", **second.this_move(), index=0, trail=[[99, 1]])
    second.do("react", emote="gasp")
    assert [frame["emote"] for frame in second.frames if frame["type"] == "react"] == ["gasp"]
    second.close()

    draw, reaction = source.connect(code).state["recap"]
    assert [index for index, _ in draw["trail"]] == [1, None, 0]
    assert (draw["fan"], draw["card"], reaction["emote"]) == (fan, fan[0], "gasp")


def test_seekers_who_come_at_once_are_all_paired(own_site):
    site = own_site()
    seekers = [site.visitor() for _ in range(12)]
    with ThreadPoolExecutor(len(seekers)) as everyone:
        codes = list(everyone.map(lambda each: each.open_room("/find/", slow="on"), seekers))
    assert [codes.count(code) for code in codes] == [2] * len(seekers)


@pytest.mark.drill
def test_a_kill_and_a_day_down_lose_neither_the_recap_nor_the_turn(site_settings, tmp_path):
    offset = tmp_path / "offset"
    with Site(program=oldmaid_on_wrong_clock(offset, 0), **site_settings()) as site:
        code, source, mover = dealt_to_two(site)
        first = source.connect(code)
        first.do("react", emote="smirk")
        before = first.state
        site.kill()
        offset.write_text(str(25 * HOUR))
        site.start()
        after = mover.connect(code).wait(lambda state: state["deadline"] > before["deadline"])
        assert (after["step"], after["recap"][0]["emote"]) == ("offer", "smirk")
        assert after["deadline"] - after["now"] > 23 * HOUR * 1000
