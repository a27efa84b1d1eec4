"""The notebook's fans, which show a duel's evidence and nothing else."""

from more_itertools import rstrip
from playwright.sync_api import expect

from tests.support.browser import SMALL_PHONE, assert_sound
from tests.support.duel_page import play_unseen
from tests.support.table_page import sit

# Each fan as it is drawn, from left to right on the screen.
FANS = """(fans) => fans.map((fan) => {
    const cards = [...fan.children].sort((a, b) => a.offsetLeft - b.offsetLeft);
    const place = (mark) => {
        const index = cards.findIndex((card) => card.matches(mark));
        return index < 0 ? null : index;
    };
    const look = (card) => card.querySelector(".look-icon use")?.href.baseVal.split("#icon-")[1];
    return {
        size: cards.length,
        maid: place(":has(.card)"),
        raised: place(".is-raised"),
        taken: place(".is-taken"),
        faces: cards.map((card) => look(card) ?? null),
    };
})"""


def duel_pip(visitor):
    player = visitor.connect(visitor.open_room("/ladder/duel/"))
    player.settle()
    return player


def finish_match(player):
    """Over the socket, pointing at the first three cards of each fan and taking the first."""
    while (state := player.state)["phase"] == "playing":
        if state["step"] == "draw" and state["turn"] == state["you"]:
            for index in range(min(3, state["seats"][state["source"]]["cards"])):
                player.send("point", index=index)
        player.move()
        now = state["move"], state["step"]
        player.wait(lambda each, now=now: (each["move"], each["step"]) != now)


def without_ranks(fans):
    return [{key: fan[key] for key in fan if key != "cards"} for fan in fans]


def test_each_fan_lies_as_it_did_and_is_spoken(site, new_page):
    player = duel_pip(site.visitor())
    finish_match(player)
    (match,) = player.visitor.get(f"/duels/{player.code}.json").json()["matches"]
    evidence = list(rstrip(match["theirs"], lambda fan: fan["maid"] is None))
    page = sit(new_page(site, viewport=SMALL_PHONE), player)
    fans = page.locator("#pages").get_by_role("img", name="A fan of")

    expect(fans).to_have_count(len(evidence))
    page.evaluate("document.dir = 'rtl'")
    assert fans.evaluate_all(FANS) == without_ranks(evidence)
    first, spoken = evidence[0], fans.first.get_attribute("aria-label")
    assert f"{first['size']} cards. The Old Maid was card {first['maid'] + 1}." in spoken
    assert "Card 1 was taken. Card 1: Pip " in spoken
    assert spoken.count("Pip stays calm.") == first["faces"].count("calm") >= 2
    assert_sound(page)

    page.get_by_text("What Pip took").click()
    assert fans.evaluate_all(FANS) == without_ranks(match["yours"])


def test_a_turn_without_her_keeps_its_place_between_two_with_her(site, new_page):
    player = duel_pip(site.visitor())
    finish_match(player)
    report = player.visitor.get(f"/duels/{player.code}.json").json()
    first = report["matches"][0]["theirs"][0]
    report["matches"][0]["theirs"] = [first | {"maid": maid} for maid in (0, None, 0, None)]
    page = new_page(site)
    page.route("**/duels/*.json", lambda route: route.fulfill(json=report))
    fans = sit(page, player).locator("#pages").get_by_role("img", name="A fan of")

    expect(fans).to_have_count(3)
    assert [fan["maid"] for fan in fans.evaluate_all(FANS)] == [0, None, 0]


def test_a_retry_keeps_the_matches_and_showdowns_of_the_last_try_newest_first(site, new_page):
    visitor = site.visitor()
    lost = duel_pip(visitor).code
    play_unseen(site, lost, "LMWL")
    player = duel_pip(visitor)
    finish_match(player)
    page = sit(new_page(site), player)

    page.get_by_text("Where Pip hid her").click()
    titles = [
        "Match 1",
        "Match 3: lost (earlier try)",
        "Match 2: won (earlier try)",
        "Showdown: lost (earlier try)",
        "Match 1: lost (earlier try)",
    ]
    expect(page.locator("#pages h3")).to_contain_text(titles)
    turned = page.locator("#pages li", has_text="Showdown").locator(".noted-fan")
    (earlier,) = visitor.get(f"/duels/{player.code}.json").json()["earlier"]
    assert turned.evaluate_all(FANS) == earlier["showdowns"][0]["fans"]
