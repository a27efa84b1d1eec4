"""The kinds of table. Other code asks a kind these questions, and never which kind it is.

`listed`: can strangers find it? They will not wait for each other, so it deals by a countdown and
frees the seats of those who are offline.
`by_invitation`: do its people know each other? Then they may queue when it is full, claim a seat
from another browser, pause, and leave a child without a clock.
`reserved`: has an app above this one chosen its seats and options? Then nobody joins or leaves.
`run_by_players`: has it a host, and rematches? If not, that app deals, pauses and resumes.

A new kind is a class here, added to `Kind`. The tags and the fields are stored.
"""

from typing import ClassVar, Literal, Self

from games.engine.match import Result
from games.engine.messages import Message
from games.engine.refusal import Code, Refusal
from games.table.duels import Duel
from games.table.value import Value

LASTING_DAYS = 365
Hold = Literal["paused", "waiting"]
"""Why an app has stopped its table: the organiser has paused it, or most players are offline."""


class _Unchanging(Value, frozen=True):
    """Each method gives the kind after some event. Unless it is overridden, that is the same."""

    def visited(self) -> Self:
        """Someone other than the host has come to the table."""
        return self

    def admit(self, *, from_list: bool) -> Self:
        """Another person sits down. Raises Refusal if they may not."""
        return self

    def after_match(self, result: Result, *, people: int) -> Self:
        return self


class _ChosenByPlayers(_Unchanging, frozen=True):
    reserved: ClassVar[bool] = False
    run_by_players: ClassVar[bool] = True
    occasion: ClassVar[str] = ""
    duel: ClassVar[Duel | None] = None
    hold: ClassVar[Hold | None] = None


class Private(_ChosenByPlayers, frozen=True, tag="private"):
    """For those who have its link."""

    listed: ClassVar[bool] = False
    by_invitation: ClassVar[bool] = True

    masked: bool = False
    """Whether everyone goes by a made-up name: strangers may have kept its code from the list."""
    throwaway: bool = False
    """Opened for a quick match against bots, and nobody else has come to it since."""
    lasting: bool = False
    """Two people have finished a match at it."""

    @property
    def idle_days(self) -> int:
        """How long it lives unused."""
        return LASTING_DAYS if self.lasting else 7

    def visited(self) -> Self:
        return self.but(throwaway=False)

    def admit(self, *, from_list: bool) -> Self:
        if from_list:
            raise Refusal(
                Code.STALE, Message("That table is no longer open to everyone. Choose another.")
            )
        return self.visited()

    def after_match(self, result: Result, *, people: int) -> Self:
        return self.but(lasting=self.lasting or people >= 2)


class Public(_ChosenByPlayers, frozen=True, tag="public"):
    """For anyone."""

    listed: ClassVar[bool] = True
    by_invitation: ClassVar[bool] = False
    idle_days: ClassVar[int] = 7
    masked: ClassVar[bool] = True
    throwaway: ClassVar[bool] = False
    lasting: ClassVar[bool] = False


class Managed(_Unchanging, frozen=True, tag="managed"):
    """Opened by an app above this one, as for a duel."""

    listed: ClassVar[bool] = False
    by_invitation: ClassVar[bool] = False
    reserved: ClassVar[bool] = True
    run_by_players: ClassVar[bool] = True
    idle_days: ClassVar[int] = 90
    masked: ClassVar[bool] = False
    throwaway: ClassVar[bool] = False
    lasting: ClassVar[bool] = False

    occasion: str
    """What its matches are played for, in the words of that app. Records keep it."""
    duel: Duel | None = None
    hold: Hold | None = None

    def after_match(self, result: Result, *, people: int) -> Self:
        if self.duel is None:
            return self
        score = self.duel.score.after(result.loser, forfeited=result.reason == "forfeit")
        return self.but(duel=self.duel.but(score=score))


class Directed(Managed, frozen=True, tag="directed"):
    """A managed table for one match between several people, as in a tournament."""

    run_by_players: ClassVar[bool] = False
    idle_days: ClassVar[int] = 7


Kind = Private | Public | Managed | Directed


def with_listing(kind: Kind, *, listed: bool) -> Kind:
    """The kind once the host has listed the table, or taken it off the list. Raises Refusal."""
    if listed == kind.listed:
        return kind
    if kind.lasting:
        raise Refusal(
            Code.BAD_OPTION,
            Message("This table keeps your names and your score, so it stays private."),
        )
    return Public() if listed else Private(masked=True)
