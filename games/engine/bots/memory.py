"""What a sharp bot remembers: the draws it took part in, never its conclusions from them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from string import ascii_letters, digits
from typing import NamedTuple, Self

from games.engine.bots.habits import Fan
from games.engine.cards import in_order
from games.engine.view import SeatView

MOST_OPPONENTS = 8
MOST_FANS = 96
MOST_PICKS = 40

_NUMERALS = digits + ascii_letters
_UNKNOWN = "-"


class Note(NamedTuple):
    """One position of one fan, and whether the thing looked for was there.

    That thing is the Old Maid in an opponent's fan, or the opponent's finger on the bot's own.
    """

    fan: Fan
    position: int
    found: bool
    hiding_places: int
    """How many cards it might have been: more than the fan holds, if other seats have cards."""

    def as_word(self) -> str:
        """One character a number, since a room's memories are rewritten on every move."""
        numbers = (self.position, self.found, self.hiding_places, *self.fan)
        return "".join(_UNKNOWN if number is None else _NUMERALS[number] for number in numbers)

    @classmethod
    def from_word(cls, word: str) -> Self:
        position, found, hiding_places, size = map(_NUMERALS.index, word[:4])
        raised, previous, sorted_place, fresh = (
            None if numeral == _UNKNOWN else _NUMERALS.index(numeral) for numeral in word[4:]
        )
        fan = Fan(size, raised, previous, sorted_place, bool(fresh))
        return cls(fan, position, bool(found), hiding_places)


@dataclass(frozen=True, slots=True)
class Opponent:
    id: str = ""
    fans: str = ""
    """Notes on drawing from this opponent, as words, oldest first."""
    picks: str = ""
    """Notes on this opponent drawing from the bot."""


@dataclass(frozen=True, slots=True)
class Memory:
    """What a bot has learnt at this table.

    It is stored as JSON with the room, so the field names here and in `Opponent`, the order of
    `Fan`'s fields and the layout of a note's word are a stored format.
    """

    opponents: tuple[Opponent, ...] = ()
    """The most recently met first."""
    fan: Fan | None = None
    """The fan on offer, if the draw from it will be worth a note."""
    move: int = 0
    """The move at which `fan` was offered."""

    def of(self, opponent_id: str) -> Opponent:
        known = (opponent for opponent in self.opponents if opponent.id == opponent_id)
        return next(known, Opponent(opponent_id))


def remember(memory: Memory, view: SeatView, who: Sequence[str]) -> Memory:
    """Note how the last fan was drawn from, and keep the next one in mind."""
    opponents = memory.opponents
    if memory.fan and view.move == memory.move + 1 and not view.log[-1].auto:
        met = _with_latest_draw(memory, memory.fan, view, who)
        others = (opponent for opponent in opponents if opponent.id != met.id)
        opponents = (met, *others)[:MOST_OPPONENTS]
    if _worth_a_note(view):
        return Memory(opponents, visible_fan(view), view.move)
    return Memory(opponents)


def visible_fan(view: SeatView) -> Fan:
    """The source's fan, as the mover or the source itself can describe it."""
    turn = view.turn
    assert turn is not None
    taken = [draw.position for draw in view.log if draw.by == turn.mover]
    fan = Fan(view.counts[turn.source], turn.raised, taken[-1] if taken else None)
    if view.seat != turn.mover or _holders(view) > 2:
        return fan
    # With two hands left, the other is a partner for each of this one's cards, and the Old Maid.
    maid = view.rules.suspects[0]
    return fan._replace(
        sorted_place=in_order((*view.hand, maid)).index(maid),
        fresh=any(draw.card in view.rules.suspects for draw in view.log[-1:]),
    )


def _worth_a_note(view: SeatView) -> bool:
    """Only a draw in which the mover might take the Old Maid shows how either side really plays."""
    turn = view.turn
    if not (turn and turn.step == "draw" and view.rules.suspects and view.counts[turn.source] > 1):
        return False
    if view.seat == turn.mover:
        return not view.maids
    return view.seat == turn.source and (bool(view.maids) or _holders(view) > 2)


def _with_latest_draw(memory: Memory, fan: Fan, view: SeatView, who: Sequence[str]) -> Opponent:
    draw = view.log[-1]
    if draw.source == view.seat:
        drawer = memory.of(who[draw.by])
        note = Note(fan, draw.position, True, fan.size)
        return replace(drawer, picks=_append(drawer.picks, note, MOST_PICKS))
    source = memory.of(who[draw.source])
    unseen_before_the_draw = sum(view.counts) - len(view.hand) + 1
    note = Note(fan, draw.position, draw.card in view.rules.suspects, unseen_before_the_draw)
    return replace(source, fans=_append(source.fans, note, MOST_FANS))


def _append(words: str, note: Note, most: int) -> str:
    return " ".join([*words.split(), note.as_word()][-most:])


def _holders(view: SeatView) -> int:
    return sum(count > 0 for count in view.counts)
