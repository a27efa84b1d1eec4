"""The one way in which the game says no."""

from enum import StrEnum

from games.engine.messages import Message


class Code(StrEnum):
    """Why something was refused. The values are public: clients switch on them."""

    ACCOUNTS_ONLY = "accounts_only"
    BAD_FRAME = "bad_frame"
    BAD_INDEX = "bad_index"
    BAD_OFFER = "bad_offer"
    BAD_OPTION = "bad_option"
    BARRED = "barred"
    EXPIRED = "expired"
    FULL = "full"
    HOLDING_CARDS = "holding_cards"
    NO_CARDS = "no_cards"
    NO_SUCH_SEAT = "no_such_seat"
    NOT_ALLOWED = "not_allowed"
    NOT_HOST = "not_host"
    NOT_PLAYING = "not_playing"
    NOT_SEATED = "not_seated"
    NOT_YOUR_TURN = "not_your_turn"
    RATE_LIMITED = "rate_limited"
    STALE = "stale"
    TOO_FEW_SEATS = "too_few_seats"
    TOO_MANY_SEATS = "too_many_seats"
    UNAVAILABLE = "unavailable"
    UNDER_WAY = "under_way"
    UNKNOWN_ROOM = "unknown_room"
    WRONG_STEP = "wrong_step"


class Refusal(Exception):  # noqa: N818 (a refusal is an outcome of play, not an error)
    """Something was not allowed, and nothing has changed. `message` is for the player."""

    def __init__(self, code: Code, message: Message) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
