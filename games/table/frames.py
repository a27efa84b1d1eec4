"""What a client may send. Types are strict: neither `true` nor `1.0` is an index."""

import msgspec
from msgspec import UNSET, Struct, UnsetType

from games.engine.bots.characters import Level
from games.engine.emotes import Emote
from games.engine.match import Step
from games.engine.messages import Message
from games.engine.refusal import Code, Refusal
from games.table.state import Person, Trail


class AddBot(Struct, tag="add_bot"):
    level: Level | None = None
    bot: str | None = None


class Remove(Struct, tag="remove"):
    id: str


class Readmit(Struct, tag="readmit"):
    pass


class Configure(Struct, tag="configure"):
    rules: str | UnsetType = UNSET
    bluff: bool | UnsetType = UNSET
    turn_seconds: int | float | UnsetType = UNSET
    public: bool | UnsetType = UNSET
    accounts_only: bool | UnsetType = UNSET
    for_two: bool | UnsetType = UNSET


class Reorder(Struct, tag="reorder"):
    order: list[str]


class NameTable(Struct, tag="name_table"):
    name: str


class AddLocal(Struct, tag="add_local"):
    name: str


class SeatLocal(Struct):
    """Never sent. `games.live.typed_names` makes it of an `AddLocal`, with a face for the name."""

    person: Person


class PictureHelp(Struct, tag="picture_help"):
    on: bool
    id: str | None = None


class Approve(Struct, tag="approve"):
    id: str


class Decline(Struct, tag="decline"):
    id: str


class Hurry(Struct, tag="hurry"):
    match: str | None = None
    move: int | None = None
    step: Step | None = None


class Look(Struct, tag="look"):
    seat: int


class Start(Struct, tag="start"):
    fill: bool = False


class Pause(Struct, tag="pause"):
    pass


class Resume(Struct, tag="resume"):
    pass


class StartClock(Struct, tag="start_clock"):
    pass


class Back(Struct, tag="back"):
    pass


class Draw(Struct, tag="draw"):
    match: str
    move: int
    index: int


class DrawAfterPointing(Struct):
    """Never sent. The socket makes it of a `Draw`, and of the `Point`s that it has passed on."""

    draw: Draw
    trail: Trail


class Offer(Struct, tag="offer"):
    match: str
    move: int
    order: list[str]
    raised: int | None = None
    auto: bool = False


class Forfeit(Struct, tag="forfeit"):
    match: str | None = None


class Skip(Struct, tag="skip"):
    match: str | None = None


class Leave(Struct, tag="leave"):
    id: str | None = None


class Rematch(Struct, tag="rematch"):
    match: str | None = None


class Call(Struct, tag="call"):
    match: str | None = None
    lost: int | None = None


class Accuse(Struct, tag="accuse"):
    index: int
    found: int


class Point(Struct, tag="point"):
    index: int | None


class React(Struct, tag="react"):
    emote: Emote


class Ping(Struct, tag="ping"):
    pass


class Sync(Struct, tag="sync"):
    pass


HostCommand = AddBot | Readmit | Configure | Reorder | NameTable | Start
"""The host's alone, and only between matches."""
SentCommand = (
    HostCommand
    | Remove
    | Approve
    | Decline
    | Hurry
    | PictureHelp
    | Pause
    | Resume
    | StartClock
    | Back
    | Draw
    | Offer
    | Forfeit
    | Skip
    | Leave
    | Rematch
    | Call
    | Accuse
)
Command = SentCommand | SeatLocal | DrawAfterPointing | React | Point
Frame = SentCommand | AddLocal | Look | Point | React | Ping | Sync

_decoder: msgspec.json.Decoder[Frame] = msgspec.json.Decoder(Frame)


def parse(text: str | None) -> Frame:
    if text is None:
        raise Refusal(Code.BAD_FRAME, Message("Send JSON text, not binary."))
    try:
        return _decoder.decode(text)
    except msgspec.ValidationError as error:
        unclear = Message("That message was not understood: %(reason)s.", reason=error)
        raise Refusal(Code.BAD_FRAME, unclear) from None
    except (msgspec.DecodeError, RecursionError):
        raise Refusal(Code.BAD_FRAME, Message("That message is not a plain JSON object.")) from None
