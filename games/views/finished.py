"""A finished match as one viewer is shown it, in a history or a replay."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter

from accounts.models import Player
from games.engine.rulesets import RULESETS, RuleSet
from games.history.facts import places_of
from games.models import Match, Participant
from games.services import records
from games.wording.names import names_of
from games.wording.rulesets import GUIDES, Guide


@dataclass(frozen=True, slots=True)
class ShownSeat:
    number: int
    name: str
    avatar: str
    bot: bool
    mine: bool
    lost: bool
    place: int | None
    """None if the record is damaged."""
    has_profile: bool
    """Whether the viewer may follow the name to a profile, whose address holds the username."""


@dataclass(frozen=True, slots=True)
class ShownMatch:
    match: Match
    seats: tuple[ShownSeat, ...]

    @property
    def rules(self) -> RuleSet:
        return RULESETS[self.match.rules]

    @property
    def guide(self) -> Guide:
        return GUIDES[self.match.rules]

    @property
    def loser(self) -> ShownSeat:
        return self.seats[self.match.loser]

    @property
    def played_out_loser(self) -> ShownSeat | None:
        seat = self.match.played_out_loser
        return None if seat is None else self.seats[seat]

    @property
    def in_order_of_place(self) -> list[ShownSeat]:
        return sorted((seat for seat in self.seats if seat.place), key=attrgetter("place"))

    @property
    def own_seat(self) -> ShownSeat | None:
        return next((seat for seat in self.seats if seat.mine), None)

    @property
    def others(self) -> list[ShownSeat]:
        return [seat for seat in self.seats if not seat.mine]


def shown(match: Match, participants: Iterable[Participant], viewer: Player | None) -> ShownMatch:
    """`participants` come with their players and users already loaded."""
    in_order = sorted(participants, key=lambda each: each.seat)
    seated = records.seats_of(in_order)
    names = names_of(seated, masked=match.among_strangers)
    places = dict(enumerate(places_of(match.record)))
    seats = (
        ShownSeat(
            number=each.seat,
            name=name,
            avatar=seat.avatar,
            bot=bool(each.bot),
            mine=viewer is not None and each.player == viewer,
            lost=each.lost,
            place=places.get(each.seat),
            has_profile=each.player is not None
            and not (match.among_strangers or each.entered_as)
            and each.player.name_is_fit
            and may_see_profile(viewer, each.player),
        )
        for each, seat, name in zip(in_order, seated, names, strict=True)
    )
    return ShownMatch(match, tuple(seats))


def may_see_profile(viewer: Player | None, player: Player) -> bool:
    return not player.is_guest and (player == viewer or not (player.private or player.banned))
