"""Everything that is true of one room, as one frozen value.

It is stored as JSON, so these field names are a stored format: add fields with defaults, and for
anything else raise FORMAT and give `games.table.stored` an upgrade. Times are epoch milliseconds.
"""

from collections.abc import Callable
from random import Random
from typing import Literal, Self, TypeVar

import msgspec

from games.engine.bots import Memory
from games.engine.bots.characters import CHARACTERS, Character
from games.engine.bots.duellist import Habits
from games.engine.emotes import Emote
from games.engine.match import MatchState
from games.engine.reading import Tally
from games.engine.rulesets import DEFAULT_RULES, RULESETS, RuleSet
from games.table.duels import Duel
from games.table.kinds import LASTING_DAYS, Kind, Private
from games.table.value import Value

FORMAT = 3
NO_CLOCK = 0
"""As `turn_seconds`: people take as long as they like."""
SLOW_TURNS = (86_400, 259_200)
"""As `turn_seconds`: a slow table, for people who are not online together."""
Phase = Literal["lobby", "playing", "finished"]
Trail = tuple[tuple[int | None, int], ...]
"""Each position that a finger pointed at, or None off the fan, and how many ms it stayed."""


class Moment(Value, frozen=True):
    """The time, the random source and the site's settings for one transition."""

    now: int
    chance: Random
    bot_seconds: float
    default_turn_seconds: int | float

    def new_id(self) -> str:
        return self.chance.randbytes(6).hex()


class Options(Value, frozen=True):
    turn_seconds: int | float
    rules: str = DEFAULT_RULES
    bluff: bool = False
    accounts_only: bool = False
    for_two: bool = False
    """At a slow table: it has two seats, and deals when the second is taken."""


class Person(Value, frozen=True):
    """Who someone is. `games.wording.names` works out what each reader calls them."""

    player: int | None
    """None for a local, and once the seat belongs to nobody, as when its account is deleted."""
    name: str
    """A username, or what a guest typed. Empty for a guest who has typed nothing."""
    alias: str
    """The key of the made-up name that strangers know a guest by."""
    avatar: str
    account: bool
    namesake: bool = False
    """A guest whose name is also an account's."""
    keeper: int | None = None
    """For a local, who has no browser of their own: the player on whose device they play."""
    entered_as: str = ""
    """The name that they go by at this managed table, whatever they are called elsewhere."""
    badge: str = ""
    """The slug of the badge that an account wears."""

    def badge_on_show(self, *, masked: bool) -> str | None:
        """None under any name but their own: profiles list badges, so a rare one would tell."""
        disguised = masked or self.entered_as not in ("", self.name)
        return None if disguised else self.badge or None


NOBODY = Person(None, "", "", "avatar-mouse", account=False)


class Bot(Value, frozen=True):
    slug: str
    memory: Memory = msgspec.field(default_factory=Memory)
    habits: Habits | None = None
    """In a duel, what it does in place of its usual ways."""

    @property
    def character(self) -> Character:
        return CHARACTERS[self.slug]


class Someone(Value, frozen=True, omit_defaults=True):
    """Anyone whom a table names, with its copy of who they are."""

    id: str
    person: Person | None = None

    @property
    def player(self) -> int | None:
        return self.person.player if self.person else None

    @property
    def keeper(self) -> int | None:
        return self.person.keeper if self.person else None

    @property
    def holder(self) -> int | None:
        """The player whose browser acts for them."""
        return (self.person.player or self.person.keeper) if self.person else None

    @property
    def bot_slug(self) -> str | None:
        return None

    @property
    def avatar(self) -> str:
        slug = self.bot_slug
        return CHARACTERS[slug].avatar if slug else (self.person or NOBODY).avatar


class Attendee(Someone, frozen=True):
    """Someone who has a seat or is asking for one, and so is online or offline."""

    sockets: tuple[str, ...] = ()
    """The open sockets of their player, or of a local's keeper."""
    offline_since: int | None = None
    connected_at: int = 0
    """When the newest of those sockets came."""

    @property
    def connected(self) -> bool:
        return bool(self.sockets)


class Seat(Attendee, frozen=True):
    """A place at the table, held by a person or a bot."""

    bot: Bot | None = None
    left: bool = False
    away: bool = False
    timeouts_in_a_row: int = 0
    dormant: bool = False
    """Has missed a slow turn twice in a row, and not come back since. Their clock is stopped."""
    caught_up_to: int = 0
    """The table's version after their latest move. The journal from there on is news to them."""
    voted: bool = False
    asked_in: bool = False
    """Has watched and waited, so is counted in with anyone else's vote."""
    newcomer: bool = False
    """Has not been dealt in here yet."""
    losses: int = 0
    evening_losses: int = 0
    bonnet: bool = False
    picture_help: bool = False
    """For a child who cannot read yet."""
    parting: bool = False
    """Gives up the seat when this match ends, to be kept apart from someone here."""
    tally: Tally | None = None
    """What a person has given away to the sharp bots here."""

    @property
    def bot_slug(self) -> str | None:
        return self.bot.slug if self.bot else None

    @property
    def connected(self) -> bool:
        return bool(self.bot or self.sockets)


class QueuePlace(Attendee, frozen=True):
    displaced: bool = False
    """They had a seat here, which was given away while they were offline."""

    def as_seat(self) -> Seat:
        presence = self.sockets, self.offline_since, self.connected_at
        return Seat(self.id, self.person, *presence, newcomer=not self.displaced)


class Claim(Attendee, frozen=True, kw_only=True):
    """A request for an offline guest's seat. `person` is who asks."""

    seat_id: str
    """The id of a seat, of a place in the queue or of a former member."""


class FormerMember(Someone, frozen=True):
    """Someone who has left, with what they will have again if they come back."""

    losses: int = 0
    evening_losses: int = 0
    bonnet: bool = False
    picture_help: bool = False
    on_own_list: bool = False
    """They have played here, and have not taken the table off their list of tables."""
    moved: bool = False
    """A claim has taken their seat and score to another browser. This is kept only to tell them."""


AnySomeone = TypeVar("AnySomeone", bound=Someone)
AnyAttendee = TypeVar("AnyAttendee", bound=Attendee)


class Clock(Value, frozen=True):
    started: int
    deadline: int | None
    """None while a table with no clock waits for a person."""
    paused_at: int | None = None
    made_up_to: int = 0
    """A slow turn has been given back the time lost to outages until then."""


class Play(Value, frozen=True):
    """The current match, or the latest."""

    id: str
    match: MatchState
    seat_ids: tuple[str, ...]
    started_at: int
    all_accounts_present: bool
    """Whether every seat was a signed-in account, and connected, at the deal."""
    clock: Clock
    awaited: bool = False
    """Dealt before its one person had opened the page. The clock starts again when they do."""
    bot_path: tuple[int, ...] = ()
    """Where the finger of a bot that is about to draw will go."""
    finished_at: int | None = None
    loser: Seat | None = None
    """Kept here because the loser may leave while the result is still on show."""
    shared_device: bool = False
    all_timed: bool = False
    """Someone has started a clock, which then runs for children too."""


class Recent(Value, frozen=True):
    match: str
    finished_at: int
    loser: Seat


class Title(Value, frozen=True):
    text: str
    author: int
    """It is their text, and goes when they are banned or deleted."""


class DrawEntry(Value, frozen=True, tag="draw"):
    """What the match does not keep of one of its draws."""

    version: int
    move: int
    fan_size: int
    trail: Trail


class ReactionEntry(Value, frozen=True, tag="react"):
    version: int
    seat_id: str
    emote: Emote


class Table(Value, frozen=True):
    options: Options
    kind: Kind = Private()
    format: int = FORMAT
    version: int = 0
    title: Title | None = None
    seats: tuple[Seat, ...] = ()
    resting: tuple[Seat, ...] = ()
    """Seats that the match under way was dealt without. They rejoin `seats` when it ends."""
    waiting: tuple[QueuePlace, ...] = ()
    """The queue at the door, oldest first."""
    claims: tuple[Claim, ...] = ()
    former: tuple[FormerMember, ...] = ()
    """Latest last."""
    owner: str | None = None
    stand_in: str | None = None
    barred: tuple[int, ...] = ()
    matches: int = 0
    evening_matches: int = 0
    evening_ends_at: int | None = None
    recent: tuple[Recent, ...] = ()
    """Latest first."""
    starts_at: int | None = None
    alone_since: int | None = None
    play: Play | None = None
    journal: tuple[DrawEntry | ReactionEntry, ...] = ()
    """The latest draws and reactions, oldest first, if the table is played by turns."""
    nodes: tuple[str, ...] = ()
    """The web processes with a socket in this room, which must hear of every change."""

    @property
    def rules(self) -> RuleSet:
        return RULESETS[self.options.rules]

    @property
    def slow(self) -> bool:
        """A site may have a day as its default turn. Its ordinary listed tables are still live."""
        if self.options.turn_seconds not in SLOW_TURNS or self.kind.reserved:
            return False
        return self.options.for_two or not self.kind.listed

    @property
    def by_turns(self) -> bool:
        """Whether its people may play in separate visits, so need telling what they have missed."""
        if self.options.turn_seconds != NO_CLOCK:
            return self.slow
        return self.kind.by_invitation and len({seat.holder for seat in self.people}) > 1

    @property
    def slow_with_strangers(self) -> bool:
        """Whether it is an open seat, or began as one."""
        return self.kind.listed and self.slow

    @property
    def for_two(self) -> bool:
        return self.options.for_two and self.slow

    @property
    def max_seats(self) -> int:
        return 2 if self.for_two else self.rules.max_seats

    @property
    def idle_days(self) -> int:
        """How long it lives unused."""
        return LASTING_DAYS if self.under_way and self.by_turns else self.kind.idle_days

    @property
    def phase(self) -> Phase:
        if self.play is None:
            return "lobby"
        return "finished" if self.play.match.result else "playing"

    @property
    def under_way(self) -> Play | None:
        return None if self.play is None or self.play.match.result else self.play

    @property
    def occupied(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats + self.resting if not seat.left)

    @property
    def people(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats + self.resting if seat.person and not seat.left)

    @property
    def name(self) -> str:
        """Strangers are shown nothing that anyone has typed."""
        return self.title.text if self.title and not self.kind.masked else ""

    @property
    def avatars(self) -> list[str]:
        return [seat.avatar for seat in self.occupied]

    @property
    def avatars_taken(self) -> list[str]:
        return [seat.avatar for seat in self.occupied + self.waiting]

    @property
    def full(self) -> bool:
        return len(self.occupied) >= self.max_seats

    @property
    def open_to_strangers(self) -> bool:
        """Whether it has a seat for someone who wants to play now."""
        closed = self.under_way or self.full or self.slow
        return self.kind.listed and bool(self.people) and not closed

    @property
    def is_open_seat(self) -> bool:
        return self.slow_with_strangers and self.play is None and bool(self.people)

    @property
    def host(self) -> Seat | None:
        return self.seat(self.stand_in or self.owner)

    @property
    def everyone(self) -> tuple[Someone, ...]:
        """Each copy of a person that the table holds, seated or not."""
        loser = (self.play.loser,) if self.play and self.play.loser else ()
        losers = (*loser, *(each.loser for each in self.recent))
        return self.seats + self.resting + self.waiting + self.claims + self.former + losers

    @property
    def players(self) -> set[int]:
        """Everyone whose name, or whose words, this table holds."""
        holders = {holder for seat in self.everyone if (holder := seat.holder) is not None}
        return holders | {self.title.author} if self.title else holders

    def seat(self, seat_id: str | None) -> Seat | None:
        return next((seat for seat in self.seats + self.resting if seat.id == seat_id), None)

    def number(self, seat_id: str | None) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.id == seat_id:
                return number
        return None

    def numbers_at(self, socket: str) -> list[int]:
        """The seats that a socket plays: its player's own, and their locals'."""
        return [number for number, seat in enumerate(self.seats) if socket in seat.sockets]

    def number_at(self, socket: str, looking_at: str | None = None) -> int | None:
        """The seat that a socket has turned to, if it still plays that one, or else its own."""
        own = None
        for number, seat in enumerate(self.seats):
            if socket not in seat.sockets:
                continue
            if seat.id == looking_at:
                return number
            if seat.keeper is None:
                own = number
        return own

    def seat_of(self, player: int | None) -> Seat | None:
        if player is None:
            return None
        return next((seat for seat in self.people if seat.player == player), None)

    def is_owned_by(self, player: int | None) -> bool:
        seat = self.seat_of(player)
        return not self.kind.reserved and seat is not None and seat.id == self.owner

    def place_in_queue(self, player: int | None) -> QueuePlace | None:
        return next((place for place in self.waiting if place.player == player), None)

    def place_of(self, player: int | None) -> Attendee | None:
        """Their seat, or else their place in the queue."""
        return self.seat_of(player) or self.place_in_queue(player)

    def has_moved(self, player: int | None) -> bool:
        """Whether a claim has taken this player's seat, and they have not come back since."""
        moved = any(each.moved and each.player == player for each in self.former)
        return moved and not self.place_of(player)

    def is_on_list_of(self, player: int | None) -> bool:
        """Whether it is among this player's own tables."""
        if self.place_of(player):
            return True
        listed = [each.player for each in self.former if each.player and each.on_own_list]
        worth_a_visit = self.kind.lasting or self.has_moved(player)
        return worth_a_visit and player in listed and player not in self.barred

    def device_of(self, seat: Seat) -> tuple[Seat, ...]:
        """The people who play on one screen with this seat, itself included."""
        return tuple(each for each in self.people if each.holder == seat.holder)

    def with_seat(self, changed: Seat) -> Self:
        return self.with_each_seat(lambda seat: changed if seat.id == changed.id else seat)

    def with_duel(self, duel: Duel) -> Self:
        return self.but(kind=self.kind.but(duel=duel))

    def without_votes(self) -> Self:
        return self.with_each_seat(lambda seat: seat.but(voted=False))

    def with_each_seat(self, change: Callable[[Seat], Seat]) -> Self:
        return self.but(seats=_each(change, self.seats), resting=_each(change, self.resting))

    def with_everyone(self, change: Callable[[Someone], Someone]) -> Self:
        """For changes to `person`, wherever the table has a copy."""
        play = self.play
        return self.but(
            seats=_each(change, self.seats),
            resting=_each(change, self.resting),
            waiting=_each(change, self.waiting),
            claims=_each(change, self.claims),
            former=_each(change, self.former),
            recent=tuple(each.but(loser=change(each.loser)) for each in self.recent),
            play=play.but(loser=change(play.loser)) if play and play.loser else play,
        )


def _each(
    change: Callable[[AnySomeone], Someone], entries: tuple[AnySomeone, ...]
) -> tuple[Someone, ...]:
    return tuple([change(each) for each in entries]) if entries else ()
