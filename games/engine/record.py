"""The record of a finished match, in its public format, and the replay that checks one."""

import reprlib
from collections.abc import Iterator, Mapping
from typing import Any, NotRequired, TypedDict, TypeVar

from games.engine.cards import Card
from games.engine.chance import SEED_BYTES, commitment
from games.engine.deal import deal
from games.engine.match import MatchState, Reason, Result
from games.engine.refusal import Refusal
from games.engine.rulesets import RULESETS

FORMAT = 1
_T = TypeVar("_T")
_KINDS = {
    bool: "true or false",
    dict: "an object",
    int: "a whole number",
    list: "a list",
    str: "text",
}

RecordedDraw = TypedDict(
    "RecordedDraw",
    {
        "by": int,
        "from": int,
        "index": int,
        "card": Card,
        "auto": bool,
        "hurried": NotRequired[bool],
        "fan": NotRequired[list[Card]],
        "raised": NotRequired[int | None],
    },
)


class RecordedResult(TypedDict):
    loser: int
    reason: Reason
    played_out_loser: NotRequired[int]


class Record(TypedDict):
    """What is stored of a match. The site adds its id, times, seats and places on the way out."""

    format: int
    rules: str
    bluff: bool
    seed: str
    commitment: str
    removed: Card | None
    opener: int
    deal: list[list[Card]]
    draws: list[RecordedDraw]
    result: RecordedResult


class UnsoundRecordError(ValueError):
    """The message names the first thing that is wrong."""


def record(match: MatchState) -> Record:
    if match.result is None:
        raise ValueError("Only a finished match has a record.")
    dealt = deal(match.rules, len(match.hands), match.seed)
    return {
        "format": FORMAT,
        "rules": match.rules_id,
        "bluff": match.bluff,
        "seed": match.seed.hex(),
        "commitment": commitment(match.seed),
        "removed": dealt.removed,
        "opener": dealt.opener,
        "deal": [list(hand) for hand in dealt.hands],
        "draws": [_recorded_draw(match, move) for move in range(match.move)],
        "result": recorded_result(match.result),
    }


def recorded_result(result: Result) -> RecordedResult:
    recorded: RecordedResult = {"loser": result.loser, "reason": result.reason}
    if result.played_out_loser is not None:
        recorded["played_out_loser"] = result.played_out_loser
    return recorded


def _recorded_draw(match: MatchState, move: int) -> RecordedDraw:
    draw = match.draws[move]
    recorded: RecordedDraw = {
        "by": draw.by,
        "from": draw.source,
        "index": draw.position,
        "card": draw.card,
        "auto": draw.auto,
    }
    if move in match.hurried:
        recorded["hurried"] = True
    if draw.offer:
        recorded["fan"] = list(draw.offer.fan)
        recorded["raised"] = draw.offer.raised
    return recorded


def replay(claimed: Mapping[str, Any]) -> Iterator[MatchState]:
    """Yield the match after the deal, after each draw and after a forfeit, if there was one.

    Nothing in `claimed` is trusted: UnsoundRecordError is raised where it departs from the rules.
    """
    where = "The deal"
    try:
        match = _replay_deal(claimed)
        yield match
        for move, draw in enumerate(_field(claimed, "draws", list, "The record")):
            where = f"Draw {move}"
            match = _replay_draw(match, draw, where)
            yield match
        where = "The result"
        result = _field(claimed, "result", dict, "The record")
        if result.get("reason") == "forfeit":
            loser = _field(result, "loser", int, where)
            if not 0 <= loser < len(match.hands):
                raise UnsoundRecordError(f"{where}: there is no seat {loser}.")
            match = match.forfeit(loser)
            yield match
    except Refusal as refusal:
        raise UnsoundRecordError(f"{where} breaks the rules: {refusal.message}") from None
    if match.result is None:
        raise UnsoundRecordError(f"The match is not over after its {match.move} draws.")
    _compare(result, {"played_out_loser": None, **recorded_result(match.result)}, where)
    if "places" in result:
        _compare(result, {"places": list(match.places)}, where)


def _replay_deal(claimed: Mapping[str, Any]) -> MatchState:
    where = "The record"
    if (number := _field(claimed, "format", int, where)) != FORMAT:
        raise UnsoundRecordError(f"{where} has format {number}; this version reads {FORMAT}.")
    rules = RULESETS.get(_field(claimed, "rules", str, where))
    if rules is None:
        raise UnsoundRecordError(f"{where}: `rules` must be one of {', '.join(RULESETS)}.")
    seed = _seed(_field(claimed, "seed", str, where))
    if _field(claimed, "commitment", str, where) != commitment(seed):
        raise UnsoundRecordError("The commitment is not the SHA-256 of the seed.")
    hands = _field(claimed, "deal", list, where)
    dealt = deal(rules, len(hands), seed)
    _compare(claimed, {"opener": dealt.opener, "removed": dealt.removed}, "The deal")
    for seat, hand in enumerate(dealt.hands):
        if hands[seat] != list(hand):
            raise UnsoundRecordError(f"The deal: the seed gives seat {seat} {' '.join(hand)}.")
    return MatchState.start(rules, len(hands), seed, bluff=_field(claimed, "bluff", bool, where))


def _replay_draw(match: MatchState, claimed: Any, where: str) -> MatchState:
    position = _field(claimed, "index", int, where)
    if match.result:
        raise UnsoundRecordError(f"{where} comes after the end of the match.")
    _compare(claimed, {"by": match.turn, "from": match.source}, where)
    if match.step == "offer":
        fan = _field(claimed, "fan", list, where)
        if not all(isinstance(card, str) for card in fan):
            raise UnsoundRecordError(f"{where}: `fan` must be a list of cards.")
        raised = None if claimed.get("raised") is None else _field(claimed, "raised", int, where)
        match = match.make_offer(match.source, fan, raised)
    if _field(claimed, "auto", bool, where):
        match = match.hurry() if claimed.get("hurried") else match.time_out()
    else:
        match = match.draw(match.turn, position)
    optional = dict.fromkeys(("fan", "raised", "hurried"))
    _compare(claimed, {**optional, **_recorded_draw(match, match.move - 1)}, where)
    return match


def _seed(text: str) -> bytes:
    try:
        seed = bytes.fromhex(text)
    except ValueError:
        seed = b""
    if len(seed) != SEED_BYTES:
        raise UnsoundRecordError(f"The seed must be {SEED_BYTES} bytes, in hex.")
    return seed


def _field(holder: Any, name: str, kind: type[_T], where: str) -> _T:
    if not isinstance(holder, Mapping):
        raise UnsoundRecordError(f"{where} must be an object.")
    value = holder.get(name)
    # Not isinstance: to Python, True is a whole number.
    if type(value) is not kind:
        raise UnsoundRecordError(f"{where}: `{name}` must be {_KINDS[kind]}.")
    return value


def _compare(claimed: Mapping[str, Any], replayed: Mapping[str, object], where: str) -> None:
    for name, value in replayed.items():
        found = claimed.get(name)
        if not _same(found, value):
            raise UnsoundRecordError(
                f"{where}: `{name}` is {reprlib.repr(found):.80}, but the replay gives {value!r}."
            )


def _same(found: Any, value: object) -> bool:
    """Stricter than ==, to which 1, 1.0 and True are alike."""
    if isinstance(value, list):
        return type(found) is list and len(found) == len(value) and all(map(_same, found, value))
    return type(found) is type(value) and found == value
