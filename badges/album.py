"""The catalogue, as one player has filled it so far."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.db.models import F, QuerySet
from django.templatetags.static import static

from accounts.models import Player
from badges import catalogue
from badges.awards import BadgeFollower
from badges.catalogue import Badge, Family
from badges.models import Award, Progress
from badges.rules import Mark
from core.prepared import prepared
from core.remembering import remembered


@dataclass(frozen=True)
class Slot:
    badge: Badge
    progress: int
    award: Award | None


@dataclass(frozen=True)
class AlbumPage:
    family: Family
    slots: list[Slot]

    @property
    def earned(self) -> int:
        return sum(slot.award is not None for slot in self.slots)


@dataclass(frozen=True)
class Shelf:
    badges: list[Badge]
    settled: bool
    """Whether every match has been read. If not, more badges may follow."""


def pages_of(player: Player | None) -> list[AlbumPage]:
    """A page for each family. They are all empty for anyone but an account."""
    earned: dict[str, Award] = {}
    marks: dict[str, Mark] = {}
    if player and not player.is_guest:
        held = player.awards.annotate(match_public_id=F("match__public_id"))
        earned = {award.slug: award for award in held}
        marks = (Progress.objects.filter(player=player).first() or Progress()).marks

    def slot(badge: Badge) -> Slot:
        return Slot(badge, marks.get(badge.slug, Mark()).value, earned.get(badge.slug))

    return [AlbumPage(family, list(map(slot, family.badges))) for family in catalogue.FAMILIES]


def nearest(album: Iterable[AlbumPage]) -> Slot | None:
    """The badge with the largest share of its way done."""
    begun = (slot for page in album for slot in page.slots if slot.progress and not slot.award)
    return max(begun, key=lambda slot: slot.progress / slot.badge.goal, default=None)


def shelf_of(player: Player) -> Shelf:
    settled = BadgeFollower.after_one_batch(player.pk).settled
    return Shelf(_in_order(_slugs_of(player.pk)), settled)


def badges_among(held: QuerySet[Award]) -> list[Badge]:
    return _in_order(set(held.values_list("slug", flat=True)))


@prepared
def _slugs_of(player: int) -> QuerySet[Award, str]:
    return Award.objects.filter(player=player).values_list("slug", flat=True)


def _in_order(slugs: Collection[str]) -> list[Badge]:
    """The catalogue's."""
    return [badge for slug, badge in catalogue.BADGES.items() if slug in slugs]


def art_url(badge: Badge) -> str:
    return f"{_sprite()}#badge-{badge.slug}"


@remembered(16)
def _sprite() -> str:
    return static("art/badges.svg")
