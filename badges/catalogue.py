"""Every badge. A slug is public and stored, so it is never renamed or removed."""

from dataclasses import dataclass
from hashlib import sha256
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from badges.rules import Rule, best, different, streak, total

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Badge:
    slug: str
    name: "StrOrPromise"
    description: "StrOrPromise"
    rule: Rule | None
    """None for one that is not earned by a match or a duel."""
    goal: int = 1
    edition: int = 1
    """Raise it when `rule` changes."""


@dataclass(frozen=True)
class Family:
    name: "StrOrPromise"
    motto: "StrOrPromise"
    badges: tuple[Badge, ...]


_FIRST_STEPS = (
    # Translators: Badges' names are playful. Find a saying that suits the description.
    Badge("first-match", _("Deal me in"), _("Finish your first match."), total(lambda it: 1)),
    Badge("first-win", _("Safe and sound"), _("Win a match."), total(lambda it: it.won)),
    Badge(
        "first-bonnet",
        _("If the bonnet fits"),
        _("Be left holding the Old Maid."),
        total(lambda it: it.left_with_her),
    ),
    Badge(
        "pass-the-parcel",
        _("Pass the parcel"),
        _("Have the Old Maid taken off your hands."),
        total(lambda it: it.own.maid_passed),
    ),
    Badge(
        "good-company",
        _("Good company"),
        _("Play a match with another person."),
        total(lambda it: it.people > 1),
    ),
    Badge(
        "tea-party",
        _("Tea party"),
        _("Play at a table of six or more."),
        best(lambda it: it.seats),
        6,
    ),
)

_LUCK = (
    Badge(
        "hat-trick", _("Hat trick"), _("Win three matches in a row."), streak(lambda it: it.won), 3
    ),
    Badge(
        "charmed-life",
        _("Charmed life"),
        _("Win ten matches in a row."),
        streak(lambda it: it.won),
        10,
    ),
    Badge(
        "never-met-her",
        _("Never met her"),
        _("Win five matches without ever holding the Old Maid."),
        total(lambda it: it.won and not it.visits),
        5,
    ),
    Badge(
        "cherry-picker",
        _("Cherry picker"),
        _("Draw four pairs running, at a table of three or more."),
        best(lambda it: it.own.longest_pair_run if it.seats >= 3 else 0),
        4,
    ),
    Badge(
        "early-bird",
        _("Early bird"),
        _("Win by being the first one safe, at a table of four or more."),
        total(lambda it: it.won and it.own.place == 1 and it.seats >= 4),
    ),
    Badge(
        "by-a-whisker",
        _("By a whisker"),
        _("Win by getting rid of the Old Maid in the last two draws."),
        total(lambda it: it.won and it.passed_her_at_the_last),
    ),
    Badge(
        "tournament-champion",
        _("Toast of the town"),
        _("Play in a tournament’s final, and win it."),
        total(lambda it: it.crowned),
    ),
)

_PERSISTENCE = (
    Badge("one-more-cup", _("One more cup"), _("Play 10 matches."), total(lambda it: 1), 10),
    Badge(
        "furniture", _("Part of the furniture"), _("Play 100 matches."), total(lambda it: 1), 100
    ),
    Badge("champion", _("Parlour champion"), _("Win 50 matches."), total(lambda it: it.won), 50),
    Badge(
        "sock-drawer", _("Sock drawer"), _("Make 250 pairs."), total(lambda it: it.own.pairs), 250
    ),
    Badge(
        "globetrotter",
        _("Globetrotter"),
        _("Play six different rule sets."),
        different(lambda it: [it.rules]),
        6,
    ),
    Badge(
        "old-habits",
        _("Old habits"),
        _("Play on seven different days."),
        different(lambda it: [it.day.isoformat()]),
        7,
    ),
)

_MISCHIEF = (
    Badge(
        "boomerang",
        _("Boomerang"),
        _("Get the Old Maid three times in one match."),
        best(lambda it: it.visits),
        3,
    ),
    Badge(
        "hot-potato",
        _("Hot potato"),
        _("Pass the Old Maid on 25 times."),
        total(lambda it: it.own.maid_passed),
        25,
    ),
    Badge(
        "inseparable",
        _("Inseparable"),
        _("Be dealt the Old Maid, and keep her to the very end."),
        total(lambda it: it.left_with_her and it.own.maid_dealt and not it.own.maid_passed),
    ),
    Badge(
        "rainy-day",
        _("When it rains"),
        _("Be left with the Old Maid three matches in a row."),
        streak(lambda it: it.left_with_her),
        3,
    ),
    Badge(
        "forty-winks",
        _("Forty winks"),
        _("Doze through your turn, and win anyway."),
        total(lambda it: it.won and it.own.timeouts > 0),
    ),
    Badge(
        "toy-box", _("Toy box"), _("Meet eight different bots."), different(lambda it: it.bots), 8
    ),
)

_BLUFF = (
    Badge("masquerade", _("Masquerade"), _("Play a bluff match."), total(lambda it: it.bluff)),
    Badge(
        "gone-fishing",
        _("Gone fishing"),
        _("Raise the Old Maid, and watch someone take her."),
        total(lambda it: it.own.baits_landed),
    ),
    Badge(
        "ooh-cheese",
        _("Ooh, cheese!"),
        _("Take a raised card that turns out to be the Old Maid."),
        total(lambda it: it.own.baits_taken),
    ),
    Badge(
        "wise-owl",
        _("Wise owl"),
        _("Leave a raised Old Maid well alone five times."),
        total(lambda it: it.own.baits_faced - it.own.baits_taken),
        5,
    ),
    Badge(
        "sly-fox",
        _("Sly fox"),
        _("Get your raised Old Maid taken ten times."),
        total(lambda it: it.own.baits_landed),
        10,
    ),
    Badge(
        "mind-reader",
        _("Mind reader"),
        _("Win 20 bluff matches."),
        total(lambda it: it.won and it.bluff),
        20,
    ),
)

_TELLS = different(lambda it: filter(None, [it.duel.tell_of]))
DUELS = (
    Badge(
        "first-rung",
        _("Best foot forward"),
        _("Clear the ladder’s first rung."),
        best(lambda it: it.duel.rung),
    ),
    Badge(
        "halfway-up",
        _("Head for heights"),
        _("Clear four rungs of the ladder."),
        best(lambda it: it.duel.rung),
        4,
    ),
    Badge(
        "top-of-the-ladder",
        _("Top of the ladder"),
        _("Clear all eight rungs."),
        best(lambda it: it.duel.rung),
        8,
    ),
    Badge(
        "sure-footed",
        _("Sure-footed"),
        _("Climb the whole ladder, losing no more than 12 lives."),
        total(lambda it: it.duel.rung == 8 and it.duel.lost_on_the_way <= 12),
    ),
    Badge(
        "tell-tale",
        _("Tell-tale"),
        _("Beat three opponents in showdowns. All strangers count as one."),
        _TELLS,
        3,
    ),
    Badge(
        "constellation",
        _("Constellation"),
        _("Beat eight opponents in showdowns. All strangers count as one."),
        _TELLS,
        8,
    ),
    Badge(
        "closed-book",
        _("A closed book"),
        _("Beat a sharp bot in a duel without being read."),
        total(lambda it: it.duel.unread),
    ),
    Badge(
        "familiar-face",
        _("Familiar face"),
        _("Duel the day’s stranger seven days running."),
        best(lambda it: it.duel.streak),
        7,
    ),
    Badge(
        "no-stranger",
        _("No stranger here"),
        _("Duel the day’s stranger 30 days running."),
        best(lambda it: it.duel.streak),
        30,
    ),
)
WEEKS_WINNER = Badge(
    "gauntlet-week",
    _("Pick of the week"),
    _("Be first on the gauntlet’s board when a week ends."),
    rule=None,
)

FAMILIES = (
    Family(_("First steps"), _("Pull up a chair."), _FIRST_STEPS),
    Family(_("Luck"), _("No skill required."), _LUCK),
    Family(_("Persistence"), _("Just one more match."), _PERSISTENCE),
    Family(_("Mischief"), _("It happens to the best of us."), _MISCHIEF),
    Family(pgettext_lazy("badges", "Bluff"), _("Keep a straight face."), _BLUFF),
    Family(_("Duels"), _("Know your opponent."), (*DUELS, WEEKS_WINNER)),
)
BADGES = {badge.slug: badge for family in FAMILIES for badge in family.badges}


def fingerprint() -> str:
    """Changes when a rule is added or changed, which has everyone's matches read again."""
    stated = sorted((it.slug, it.goal, it.edition) for it in BADGES.values() if it.rule)
    return sha256(repr(stated).encode()).hexdigest()[:16]
