"""What a page says, and what a record says, read without the site's own code."""

from collections import Counter
from html import unescape

from django.utils.html import strip_tags

from tests.support.rulebook import pair_key


def words(response):
    return " ".join(unescape(strip_tags(response.content.decode())).split())


def tally(record, seat):
    """What befell one seat of a public record that was played to its end."""
    rules, draws = record["rules"], record["draws"]
    hands = [[] for _ in record["deal"]]
    pairs = Counter()

    def give(to, card):
        hands[to].append(card)
        alike = [held for held in hands[to] if pair_key(rules, held) == pair_key(rules, card)]
        if len(alike) == 2:
            hands[to] = [held for held in hands[to] if held not in alike]
            pairs[to] += 1

    for to, dealt in enumerate(record["deal"]):
        for card in dealt:
            give(to, card)
    for draw in draws:
        hands[draw["from"]].remove(draw["card"])
        give(draw["by"], draw["card"])
    (maid,) = hands[record["result"]["loser"]]

    mine = [draw for draw in draws if draw["by"] == seat]
    from_me = [draw for draw in draws if draw["from"] == seat]
    raised = [draw for draw in from_me if draw.get("raised") is not None]
    faced = [draw for draw in mine if draw.get("raised") is not None and not draw["auto"]]
    baits_set = [draw for draw in raised if draw["fan"][draw["raised"]] == maid]
    baits_faced = [draw for draw in faced if draw["fan"][draw["raised"]] == maid]
    return Counter(
        pairs=pairs[seat],
        draws=len(mine),
        timeouts=sum(draw["auto"] for draw in mine),
        maid_dealt=record["deal"][seat].count(maid),
        maid_drawn=sum(draw["card"] == maid for draw in mine),
        maid_passed=sum(draw["card"] == maid for draw in from_me),
        raised=sum(maid in draw["fan"] for draw in raised),
        baits_set=len(baits_set),
        baits_landed=sum(draw["card"] == maid and not draw["auto"] for draw in baits_set),
        raised_faced=len(faced),
        raised_taken=sum(draw["index"] == draw["raised"] for draw in faced),
        baits_faced=len(baits_faced),
        baits_taken=sum(draw["card"] == maid for draw in baits_faced),
    )
