"""Every badge. A slug is public and stored, so it is never renamed or removed."""

from dataclasses import dataclass
from hashlib import sha256

from badges.rules import Rule, best, different, streak, total


@dataclass(frozen=True)
class Badge:
    slug: str
    name: str
    description: str
    rule: Rule
    goal: int = 1


@dataclass(frozen=True)
class Family:
    name: str
    motto: str
    badges: tuple[Badge, ...]


_FIRST_STEPS = (
    Badge("first-match", "Deal me in", "Finish your first match.", total(lambda it: 1)),
    Badge("first-win", "Safe and sound", "Win a match.", total(lambda it: it.won)),
    Badge(
        "first-bonnet",
        "If the bonnet fits",
        "Be left holding the Old Maid.",
        total(lambda it: it.left_with_her),
    ),
    Badge(
        "pass-the-parcel",
        "Pass the parcel",
        "Have the Old Maid taken off your hands.",
        total(lambda it: it.own.maid_passed),
    ),
    Badge(
        "good-company",
        "Good company",
        "Play a match with another person.",
        total(lambda it: it.people > 1),
    ),
    Badge(
        "tea-party", "Tea party", "Play at a table of six or more.", best(lambda it: it.seats), 6
    ),
)

_LUCK = (
    Badge("hat-trick", "Hat trick", "Win three matches in a row.", streak(lambda it: it.won), 3),
    Badge(
        "charmed-life", "Charmed life", "Win ten matches in a row.", streak(lambda it: it.won), 10
    ),
    Badge(
        "never-met-her",
        "Never met her",
        "Win five matches without ever holding the Old Maid.",
        total(lambda it: it.won and not it.visits),
        5,
    ),
    Badge(
        "cherry-picker",
        "Cherry picker",
        "Draw four pairs running, at a table of three or more.",
        best(lambda it: it.own.longest_pair_run if it.seats >= 3 else 0),
        4,
    ),
    Badge(
        "early-bird",
        "Early bird",
        "Win by being the first one safe, at a table of four or more.",
        total(lambda it: it.won and it.own.place == 1 and it.seats >= 4),
    ),
    Badge(
        "by-a-whisker",
        "By a whisker",
        "Win by getting rid of the Old Maid in the last two draws.",
        total(lambda it: it.won and it.passed_her_at_the_last),
    ),
)

_PERSISTENCE = (
    Badge("one-more-cup", "One more cup", "Play 10 matches.", total(lambda it: 1), 10),
    Badge("furniture", "Part of the furniture", "Play 100 matches.", total(lambda it: 1), 100),
    Badge("champion", "Parlour champion", "Win 50 matches.", total(lambda it: it.won), 50),
    Badge("sock-drawer", "Sock drawer", "Make 250 pairs.", total(lambda it: it.own.pairs), 250),
    Badge(
        "globetrotter",
        "Globetrotter",
        "Play six different rule sets.",
        different(lambda it: [it.rules]),
        6,
    ),
    Badge(
        "old-habits",
        "Old habits",
        "Play on seven different days.",
        different(lambda it: [it.day.isoformat()]),
        7,
    ),
)

_MISCHIEF = (
    Badge(
        "boomerang",
        "Boomerang",
        "Get the Old Maid three times in one match.",
        best(lambda it: it.visits),
        3,
    ),
    Badge(
        "hot-potato",
        "Hot potato",
        "Pass the Old Maid on 25 times.",
        total(lambda it: it.own.maid_passed),
        25,
    ),
    Badge(
        "inseparable",
        "Inseparable",
        "Be dealt the Old Maid, and keep her to the very end.",
        total(lambda it: it.left_with_her and it.own.maid_dealt and not it.own.maid_passed),
    ),
    Badge(
        "rainy-day",
        "When it rains",
        "Be left with the Old Maid three matches in a row.",
        streak(lambda it: it.left_with_her),
        3,
    ),
    Badge(
        "forty-winks",
        "Forty winks",
        "Doze through your turn, and win anyway.",
        total(lambda it: it.won and it.own.timeouts > 0),
    ),
    Badge("toy-box", "Toy box", "Meet eight different bots.", different(lambda it: it.bots), 8),
)

_BLUFF = (
    Badge("masquerade", "Masquerade", "Play a bluff match.", total(lambda it: it.bluff)),
    Badge(
        "gone-fishing",
        "Gone fishing",
        "Raise the Old Maid, and watch someone take her.",
        total(lambda it: it.own.baits_landed),
    ),
    Badge(
        "ooh-cheese",
        "Ooh, cheese!",
        "Take a raised card that turns out to be the Old Maid.",
        total(lambda it: it.own.baits_taken),
    ),
    Badge(
        "wise-owl",
        "Wise owl",
        "Leave a raised Old Maid well alone five times.",
        total(lambda it: it.own.baits_faced - it.own.baits_taken),
        5,
    ),
    Badge(
        "sly-fox",
        "Sly fox",
        "Get your raised Old Maid taken ten times.",
        total(lambda it: it.own.baits_landed),
        10,
    ),
    Badge(
        "mind-reader",
        "Mind reader",
        "Win 20 bluff matches.",
        total(lambda it: it.won and it.bluff),
        20,
    ),
)

FAMILIES = (
    Family("First steps", "Pull up a chair.", _FIRST_STEPS),
    Family("Luck", "No skill required.", _LUCK),
    Family("Persistence", "Just one more match.", _PERSISTENCE),
    Family("Mischief", "It happens to the best of us.", _MISCHIEF),
    Family("Bluff", "Keep a straight face.", _BLUFF),
)
BADGES = {badge.slug: badge for family in FAMILIES for badge in family.badges}


def fingerprint() -> str:
    """Changes when a badge is added or restated, which has everyone's matches read again."""
    stated = sorted((badge.slug, badge.description, badge.goal) for badge in BADGES.values())
    return sha256(repr(stated).encode()).hexdigest()[:16]
