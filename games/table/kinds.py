"""A table's kind answers who may sit, who deals, which names show and how long the table lives.

Other code asks a kind, and never tests which one it is. So a new kind is a class here, added to
`Kind`, and the type checker names any question that it leaves unanswered. The tags are stored.
"""

from typing import ClassVar, Literal, Self

from games.engine.match import Result
from games.engine.messages import Message
from games.engine.refusal import Code, Refusal
from games.table.duels import Duel
from games.table.value import Value

Hold = Literal["paused", "waiting"]
"""Why a directed table has stopped: its organiser has paused it, or most players are offline."""


class Private(Value, frozen=True, tag="private"):
    """For those who have its link. The host deals."""

    listed: ClassVar[bool] = False
    """Whether anyone can find it."""
    takes_knocks: ClassVar[bool] = True
    """Whether someone who finds it full may queue, and the table hears of those who do."""
    takes_claims: ClassVar[bool] = True
    """Whether a guest's offline seat can be moved to another browser."""
    waits_for_children: ClassVar[bool] = True
    """Whether a seat with picture help goes without a clock."""
    deals_by_itself: ClassVar[bool] = False
    """Whether a countdown starts a match without the host."""
    keeps_offline_seats: ClassVar[bool] = True
    hosted: ClassVar[bool] = True
    """Whether its players choose its seats and options, and it counts among its host's rooms."""
    directed: ClassVar[bool] = False
    """Whether it has no host, and only the app that laid it deals, pauses and resumes."""
    occasion: ClassVar[str] = ""
    """What its matches are played for, in the words of the app that manages it. Records keep it."""
    duel: ClassVar[Duel | None] = None
    hold: ClassVar[Hold | None] = None

    masked: bool = False
    """Whether everyone goes by a made-up name: strangers may have kept its code from the list."""
    throwaway: bool = False
    """Opened for a quick match against bots, and nobody else has come to it since."""
    lasting: bool = False
    """Two people have finished a match at it."""

    @property
    def idle_days(self) -> int:
        """How long it lives unused."""
        return 365 if self.lasting else 7

    def visited(self) -> Self:
        """The kind once anyone but its host has come to it."""
        return self.but(throwaway=False)

    def admit(self, *, from_list: bool) -> Self:
        """The kind once another person has sat down. Raises Refusal if they may not."""
        if from_list:
            raise Refusal(
                Code.STALE, Message("That table is no longer open to everyone. Choose another.")
            )
        return self.visited()

    def require_pausable(self) -> None:
        pass

    def with_listing(self, listed: bool) -> "Kind":
        if listed and self.lasting:
            raise Refusal(
                Code.BAD_OPTION,
                Message("This table keeps your names and your score, so it stays private."),
            )
        return Public() if listed else self

    def after_match(self, result: Result, *, people: int) -> Self:
        return self.but(lasting=self.lasting or people >= 2)


class Public(Value, frozen=True, tag="public"):
    """Listed for anyone. Strangers will not wait for each other, so it runs itself."""

    listed: ClassVar[bool] = True
    takes_knocks: ClassVar[bool] = False
    takes_claims: ClassVar[bool] = False
    waits_for_children: ClassVar[bool] = False
    deals_by_itself: ClassVar[bool] = True
    keeps_offline_seats: ClassVar[bool] = False
    idle_days: ClassVar[int] = 7
    masked: ClassVar[bool] = True
    throwaway: ClassVar[bool] = False
    lasting: ClassVar[bool] = False
    hosted: ClassVar[bool] = True
    directed: ClassVar[bool] = False
    occasion: ClassVar[str] = ""
    duel: ClassVar[Duel | None] = None
    hold: ClassVar[Hold | None] = None

    def visited(self) -> Self:
        return self

    def admit(self, *, from_list: bool) -> Self:
        return self

    def require_pausable(self) -> None:
        raise Refusal(Code.NOT_ALLOWED, Message("A public table cannot be paused."))

    def with_listing(self, listed: bool) -> "Kind":
        return self if listed else Private(masked=True)

    def after_match(self, result: Result, *, people: int) -> Self:
        return self


class Managed(Value, frozen=True, tag="managed"):
    """Laid by an app above this one, which chooses its seats, its options and when it ends."""

    listed: ClassVar[bool] = False
    takes_knocks: ClassVar[bool] = False
    takes_claims: ClassVar[bool] = False
    waits_for_children: ClassVar[bool] = False
    deals_by_itself: ClassVar[bool] = False
    keeps_offline_seats: ClassVar[bool] = True
    idle_days: ClassVar[int] = 90
    masked: ClassVar[bool] = False
    throwaway: ClassVar[bool] = False
    lasting: ClassVar[bool] = False
    hosted: ClassVar[bool] = False
    directed: ClassVar[bool] = False

    occasion: str
    duel: Duel | None = None
    hold: Hold | None = None

    def visited(self) -> Self:
        return self

    def admit(self, *, from_list: bool) -> Self:
        return self

    def require_pausable(self) -> None:
        raise Refusal(Code.NOT_ALLOWED, Message("This table cannot be paused."))

    def with_listing(self, listed: bool) -> "Kind":
        return self

    def after_match(self, result: Result, *, people: int) -> Self:
        if self.duel is None:
            return self
        score = self.duel.score.after(result.loser, forfeited=result.reason == "forfeit")
        return self.but(duel=self.duel.but(score=score))


class Directed(Managed, frozen=True, tag="directed"):
    """A managed table for several people, of whom none has any say in it. It has one match."""

    idle_days: ClassVar[int] = 7
    directed: ClassVar[bool] = True

    def require_pausable(self) -> None:
        pass


Kind = Private | Public | Managed | Directed
