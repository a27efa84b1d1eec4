"""The rule sets, written out again without the engine's help, so that tests can check it."""

DECK_SIZES = {"pictures": 25, "babanuki": 53}
FIXED_LOSERS = {"standard": "QS", "pictures": "OM", "babanuki": "JK", "black_peter": "JS"}


def pair_key(rules, card):
    if card == FIXED_LOSERS.get(rules):
        return card
    if rules == "pictures":
        return card[:-2]
    return (card[0], card[1] in "SC") if rules == "black_peter" else card[0]
