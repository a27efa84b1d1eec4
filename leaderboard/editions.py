"""Recomputes the boards out of sight, and swaps them in with one UPDATE.

SQLite has one write lock, and moves wait for it, so every write here is a short one of its own.
Two workers may be at it together: the edition that was begun last wins, and clears the others away.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import datetime

from django.db import IntegrityError
from django.db.models import Q
from django.utils import timezone
from more_itertools import chunked

from leaderboard import rating, runs, sources, weeks, winners
from leaderboard.models import BoardEntry, CappedMatch, Edition, GauntletEntry
from leaderboard.rating import BoardScore, Mode, Outcome, Period
from leaderboard.sources import Account

ROWS_PER_WRITE = 200


def refresh() -> bool:
    """Recompute if anything that matters has changed, and say whether it had."""
    winners.close_past_weeks(now := timezone.now())
    if _is_current(Edition.published().first(), now):
        return False
    recompute()
    return True


def recompute() -> None:
    now = timezone.now()
    edition = Edition.objects.create(computed_at=now)
    # Read before the matches, so that a change meanwhile leaves the fingerprint out of date.
    counts, banned = _counts(now), sources.banned()
    eligible, capped = rating.apply_cap(sources.outcomes())
    _note_capped(eligible, capped)
    scores = list(rating.scores(eligible, banned, now))
    players = {score.player for score in scores}
    accounts = {each.player: each for each in sources.accounts() if each.player in players}
    standings = _in_order(edition, scores, accounts)
    # A newer edition may be finished first, and delete this one from under it.
    with suppress(IntegrityError):
        for batch in chunked(standings, ROWS_PER_WRITE):
            BoardEntry.objects.bulk_create(batch)
        for best_runs in chunked(_best_runs(edition), ROWS_PER_WRITE):
            GauntletEntry.objects.bulk_create(best_runs)
        fingerprint = sources.fingerprint(counts, banned, accounts.values())
        if Edition.objects.filter(pk=edition.pk).update(complete=True, fingerprint=fingerprint):
            _delete_older_than(edition)


def _is_current(edition: Edition | None, now: datetime) -> bool:
    if edition is None:
        return False
    # Pages say that such a match is yet to be counted, even one that the edition just caught.
    if (
        sources.candidates()
        .filter(finished_at__gt=edition.computed_at, finished_at__lte=now)
        .exists()
    ):
        return False
    scored = sources.accounts(Q(pk__in=edition.entries.values("player")))
    found = sources.fingerprint(_counts(now), sources.banned(), scored)
    return found == edition.fingerprint


def _counts(now: datetime) -> tuple[int | None, ...]:
    return sources.match_counts(now) + runs.figures()


def _note_capped(eligible: list[Outcome], capped: set[int]) -> None:
    """A long match may finish after later deals were judged, so a verdict can change either way."""
    noted = set(CappedMatch.objects.values_list("match", flat=True))
    CappedMatch.objects.filter(match__in=noted.intersection(o.match for o in eligible)).delete()
    new = (CappedMatch(match_id=match) for match in capped - noted)
    for batch in chunked(new, ROWS_PER_WRITE):
        CappedMatch.objects.bulk_create(batch, ignore_conflicts=True)


def _in_order(
    edition: Edition, scores: list[BoardScore], accounts: Mapping[int, Account]
) -> Iterator[BoardEntry]:
    def best_first(score: BoardScore) -> tuple[int, int, str]:
        return -score.rating, -score.matches, accounts[score.player].username.casefold()

    places: Counter[tuple[Mode, Period]] = Counter()
    for score in sorted((each for each in scores if each.player in accounts), key=best_first):
        listed = score.qualifies and not accounts[score.player].private
        places[score.mode, score.period] += listed
        yield BoardEntry(
            edition=edition,
            player_id=score.player,
            mode=score.mode,
            period=score.period,
            position=places[score.mode, score.period] if listed else None,
            rating=score.rating,
            matches=score.matches,
            losses=score.losses,
            opponents=score.opponents,
        )


def _best_runs(edition: Edition) -> Iterator[GauntletEntry]:
    this_week = weeks.week_of(edition.computed_at)
    every = list(runs.results(runs.of_accounts()))
    recent = [each for each in every if weeks.week_of(each.run.started_at) == this_week]
    for week, found in ((None, every), (this_week, recent)):
        for player, best in runs.best_of_each(found).items():
            assert best.reached_at
            yield GauntletEntry(
                edition=edition,
                player_id=player,
                week=week,
                beaten=best.beaten,
                lost=best.lost,
                reached_at=best.reached_at,
            )


def _delete_older_than(edition: Edition) -> None:
    for entries in (BoardEntry.objects, GauntletEntry.objects):
        older = entries.filter(edition__lt=edition.pk).values_list("pk", flat=True)
        while batch := list(older[:ROWS_PER_WRITE]):
            entries.filter(pk__in=batch).delete()
    Edition.objects.filter(pk__lt=edition.pk).delete()
