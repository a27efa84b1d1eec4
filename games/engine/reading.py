"""Reading a player: the habits that their finished bluff matches give away.

Each time a habit could show, it is bet on against chance, and the winnings are its evidence. No
run of fair bets multiplies a stake by `odds` more than once in `odds`, however long it goes on. So
a player can be read after every match, and one with no habit is still seldom accused.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from math import comb, log
from typing import NamedTuple, Self

from games.engine.cards import Card, Cards
from games.engine.match import MatchState
from games.engine.messages import Message, Plural
from games.engine.record import Record, replay
from games.engine.tells import HABITS, Act

_LEAST_EVIDENCE = -5.0
"""Here a run starts again, so that a habit which is taken up late can still be found."""
_MOST_SPARE_EVIDENCE = 4.0
"""No more is kept beyond what a reading takes, so that a mended habit is soon forgotten."""
_FADE = 0.25
"""A reading loses this in a match that gives it no chance to show: some mend by never raising."""
_ENOUGH_MATCHES = 6
_ENOUGH_DRAWS = 12


class Run(NamedTuple):
    """One habit over the latest `matches`: it showed `seen` times, and could have `of` times."""

    habit: str
    matches: int = 0
    seen: int = 0
    of: int = 0
    evidence: float = 0.0
    """The logarithm of what the bets have multiplied their stake by."""


class Reading(NamedTuple):
    habit: str
    seen: int
    of: int
    lately: int | None = None
    """How many of the latest matches the counts cover, if not all that were tallied."""

    @property
    def text(self) -> Message:
        finding = HABITS[self.habit].finding(self.seen, self.of)
        if self.lately is None:
            return finding
        return Plural(
            # Translators: The finding is a sentence: “You took the last card 6 times out of 6.”
            "%(finding)s That was in the last %(count)d bluff match.",
            "%(finding)s That was in the last %(count)d bluff matches.",
            count=self.lately,
            finding=finding,
        )


@dataclass(frozen=True, slots=True)
class Tally:
    """One player's bluff matches, oldest first. Its fields, and a `Run`'s, are a stored format."""

    matches: int = 0
    draws: int = 0
    """Those that the player chose, from two cards or more."""
    runs: tuple[Run, ...] = ()

    def after(self, match: MatchState, seat: int) -> Self:
        """Count a finished match. A blind one changes nothing."""
        if not match.bluff:
            return self
        choices = [*_takings(match, seat), *_offerings(match, seat)]
        runs = {run.habit: run for run in self.runs}
        return replace(
            self,
            matches=self.matches + 1,
            draws=self.draws + sum(choice.act == "take" for choice in choices),
            runs=tuple(_extended(runs.get(name, Run(name)), choices) for name in HABITS),
        )

    @property
    def readings(self) -> list[Reading]:
        """The plainest habit in each of taking, hiding and raising, where there is one."""
        found: dict[Act, Reading] = {}
        for name, matches, seen, of, evidence in self.runs:
            habit = HABITS.get(name)
            if habit and evidence >= log(habit.proof.odds) and matches >= habit.proof.matches:
                lately = matches if matches < self.matches else None
                found.setdefault(habit.act, Reading(name, seen, of, lately))
        return list(found.values())

    @property
    def reading(self) -> Reading | None:
        return next(iter(self.readings), None)

    @property
    def too_soon(self) -> bool:
        """Whether a firm habit might well have gone unnoticed so far."""
        return self.matches < _ENOUGH_MATCHES or self.draws < _ENOUGH_DRAWS


def finished(record: Record) -> MatchState:
    *_, match = replay(record)
    return match


def ever_read(records: Iterable[tuple[Record, int]]) -> bool:
    """Whether there was a reading after any of these, each given with the player's seat."""
    tally = Tally()
    for record, seat in records:
        tally = tally.after(finished(record), seat)
        if tally.reading:
            return True
    return False


class _Choice(NamedTuple):
    """One position out of a fan of `size`."""

    act: Act
    position: int
    size: int
    marked: int | None = None
    """See `Habit.positions`."""
    undisturbed: tuple[dict[int, float], ...] = ()
    """The odds on each position had nothing been chosen, by each earlier fan that this may be."""

    def chance_of(self, positions: Collection[int]) -> float:
        """The best that a player with no habit has of landing there."""
        left_alone = (sum(odds.get(each, 0) for each in positions) for odds in self.undisturbed)
        return max([len(positions) / self.size, *left_alone])


def _extended(run: Run, choices: Iterable[_Choice]) -> Run:
    habit = HABITS[run.habit]
    firmness, odds, _ = habit.proof
    seen, of, evidence = run.seen, run.of, run.evidence
    for choice in choices:
        favoured = habit.positions(choice.size, choice.marked) if choice.act == habit.act else ()
        if favoured:
            shown = choice.position in favoured
            seen, of = seen + shown, of + 1
            evidence += log(1 - firmness + (firmness / choice.chance_of(favoured) if shown else 0))
    if of == run.of and evidence >= log(odds):
        evidence -= _FADE
    if evidence < _LEAST_EVIDENCE:
        return Run(run.habit, evidence=_LEAST_EVIDENCE)
    evidence = min(evidence, log(odds) + _MOST_SPARE_EVIDENCE)
    return Run(run.habit, run.matches + 1, seen, of, round(evidence, 2))


def _takings(match: MatchState, seat: int) -> Iterator[_Choice]:
    for draw in match.draws:
        if draw.by == seat and not draw.auto and draw.offer and len(draw.offer.fan) > 1:
            yield _Choice("take", draw.position, len(draw.offer.fan), draw.offer.raised)


def _offerings(match: MatchState, seat: int) -> Iterator[_Choice]:
    maid = _known_maid(match)
    # All are kept, because a fan that the clock offered may come between two of the player's own.
    earlier: list[Cards] = []
    for draw in match.draws:
        if draw.source != seat or draw.offer is None:
            continue
        fan, raised = draw.offer
        if maid in fan and len(fan) > 1:
            odds = (_left_alone(before, fan, maid) for before in earlier if maid in before)
            yield _Choice("hide", fan.index(maid), len(fan), undisturbed=tuple(odds))
            if raised is not None:
                yield _Choice("raise", raised, len(fan), fan.index(maid))
        earlier = [tuple(card for card in each if card != draw.card) for each in (*earlier, fan)]


def _known_maid(match: MatchState) -> Card | None:
    """The card that the replay follows, unless its holder had no reason to suspect it."""
    _, maid = match.played_out()
    return maid if maid in match.rules.suspects else None


def _left_alone(before: Cards, fan: Cards, maid: Card) -> dict[int, float]:
    """The odds on the Old Maid's position in `fan`, if it may be `before` with nothing moved.

    The page keeps a hand's order from turn to turn, and slips each new card in at random. So she
    can lie at one end for a whole match by a single stroke of chance.
    """
    kept = [card for card in before if card in fan]
    others = [card for card in kept if card != maid]
    if others != [card for card in fan if card in others]:
        return {}
    was, size = kept.index(maid), len(fan)
    behind = len(others) - was
    return {
        place: comb(place, was) * comb(size - 1 - place, behind) / comb(size, len(kept))
        for place in range(size)
    }
