"""Each badge's rule: the match that earns it, and the near misses that do not."""

from dataclasses import replace
from datetime import date

import pytest

from badges.awards import advance
from badges.catalogue import BADGES
from badges.played import PlayedMatch
from games.engine.bots.characters import CAST
from games.engine.rulesets import RULESETS
from games.history.facts import MatchFacts, SeatFacts, Stop
from ladder.feats import Feats
from tools.art.build import ART


def played(seats=2, journey=((0, 1),), rules="standard", bluff=False, day=1, bots=(), **own):
    """Seat 0's view of a match of 20 draws, which it wins unless `lost`."""
    mine = SeatFacts(**own)
    others = [SeatFacts() for _ in range(1, seats)]
    stops = tuple(Stop(*stop) for stop in journey)
    facts = MatchFacts("QS", stops, (mine, *others), draws=20, forfeited=mine.forfeited)
    return PlayedMatch(facts, 0, rules, bluff, date(2026, 1, day), bots)


def handed(it):
    """The same match, but cut short by another seat's forfeit."""
    return replace(it, match=replace(it.match, forfeited=True))


def ending(**feats):
    """The last match of a duel."""
    return replace(played(bluff=True), duel=Feats(**feats))


def earned(matches):
    marks = {}
    return [slug for it in matches for slug in advance(marks, it)]


WIN, LOSS, QUIT = played(), played(lost=True), played(lost=True, forfeited=True)
BAIT = played(baits_set=1, baits_landed=1)
# The matches that earn it with the last and no sooner, then other last matches that do not.
CASES = {
    "tournament-champion": ([replace(WIN, crowned=True)], [WIN]),
    "first-match": ([QUIT], []),
    "first-win": ([LOSS, WIN], [LOSS]),
    "first-bonnet": ([WIN, LOSS], [QUIT]),
    "pass-the-parcel": ([played(maid_passed=1)], [played(maid_drawn=1)]),
    "good-company": ([played(3, bots=("pip",))], [played(3, bots=("pip", "dot"))]),
    "tea-party": ([played(5), played(6)], [played(5)]),
    "hat-trick": ([WIN, WIN, LOSS, WIN, QUIT, WIN, handed(WIN), WIN, WIN], [LOSS]),
    "charmed-life": ([WIN] * 9 + [LOSS] + [WIN] * 10, [LOSS]),
    "never-met-her": ([WIN] * 5, [played(maid_dealt=True), played(maid_drawn=1)]),
    "cherry-picker": (
        [played(3, longest_pair_run=3), played(3, longest_pair_run=4)],
        [played(2, longest_pair_run=6)],
    ),
    "early-bird": ([played(4, place=1)], [played(3, place=1), played(4, place=2)]),
    "by-a-whisker": (
        [played(journey=[(0, 0), (19, 1)])],
        [WIN, played(journey=[(0, 0), (18, 1)]), played(3, journey=[(0, 2), (20, 1)])],
    ),
    "one-more-cup": ([WIN, LOSS] * 5, []),
    "furniture": ([WIN, LOSS] * 50, []),
    "champion": ([LOSS, WIN] * 50, [LOSS]),
    "sock-drawer": ([played(dealt_pairs=8, drawn_pairs=2)] * 25, [played(dealt_pairs=9)]),
    "globetrotter": ([played(rules=rules) for rules in list(RULESETS)[:6]], [WIN]),
    "old-habits": ([played(day=day) for day in (1, 1, 3, 4, 9, 10, 11, 30)], [played(day=11)]),
    "boomerang": (
        [played(maid_drawn=2), played(maid_dealt=True, maid_drawn=2)],
        [played(maid_drawn=2)],
    ),
    "hot-potato": ([played(maid_passed=5)] * 5, [played(maid_passed=4)]),
    "inseparable": (
        [played(lost=True, maid_dealt=True)],
        [played(lost=True, maid_drawn=1), played(lost=True, maid_dealt=True, maid_passed=1), QUIT],
    ),
    "rainy-day": ([LOSS, LOSS, WIN, LOSS, LOSS, LOSS], [WIN, QUIT]),
    "forty-winks": ([played(timeouts=1)], [WIN, played(lost=True, timeouts=1)]),
    "toy-box": (
        [played(bots=(slug,)) for slug in [bot.slug for bot in CAST]],
        [played(bots=("pip",))],
    ),
    "masquerade": ([played(bluff=True)], [WIN]),
    "gone-fishing": ([BAIT], [played(baits_set=3)]),
    "ooh-cheese": ([played(baits_faced=1, baits_taken=1)], [played(baits_faced=1, raised_taken=1)]),
    "wise-owl": (
        [played(baits_faced=2, baits_taken=1)] * 5,
        [played(baits_faced=1, baits_taken=1)],
    ),
    "sly-fox": ([BAIT] * 10, [played(baits_set=1)]),
    "mind-reader": ([played(bluff=True)] * 20, [WIN, played(bluff=True, lost=True)]),
    "first-rung": ([ending(rung=1)], [WIN, ending(streak=1)]),
    "halfway-up": ([ending(rung=3), ending(rung=4)], [ending(rung=1)]),
    "top-of-the-ladder": ([ending(rung=7), ending(rung=8)], [ending(rung=1)]),
    "sure-footed": (
        [ending(rung=8, lost_on_the_way=12)],
        [ending(rung=7), ending(rung=8, lost_on_the_way=13)],
    ),
    "tell-tale": ([ending(tell_of=bot.slug) for bot in CAST[:3]], [WIN, ending(tell_of="pip")]),
    "constellation": ([ending(tell_of=bot.slug) for bot in CAST], [WIN, ending(tell_of="pip")]),
    "closed-book": ([ending(rung=5, unread=True)], [ending(rung=5)]),
    "familiar-face": ([ending(streak=6), ending(streak=7)], [ending(streak=1)]),
    "no-stranger": ([ending(streak=29), ending(streak=30)], [ending(streak=1)]),
}


@pytest.mark.parametrize("slug", [slug for slug, badge in BADGES.items() if badge.rule])
def test_it_is_earned_once_and_not_by_a_near_miss(slug):
    (*earlier, last), near_misses = CASES[slug]
    assert slug not in earned(earlier)
    assert earned([*earlier, last, last]).count(slug) == 1
    for miss in near_misses:
        assert slug not in earned([*earlier, miss])


# The tournament itself judges whether its champion played the final.
WINNING = [
    slug
    for slug, badge in BADGES.items()
    if "win " in badge.description.lower() and slug != "tournament-champion"
]


@pytest.mark.parametrize("slug", WINNING)
def test_no_winning_badge_comes_of_anothers_forfeit(slug):
    (*earlier, last), _ = CASES[slug]
    assert slug not in earned([*earlier, handed(last)])


@pytest.mark.parametrize("slug", BADGES)
def test_it_has_art_of_its_own(slug):
    sprite = (ART / "badges.svg").read_text()
    assert f'<symbol id="badge-{slug}"' in sprite
    assert f'href="#emblem-{slug}"' in sprite
