"""Commits the changes that a process's sockets ask for, several to a transaction."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Event

from django.db import IntegrityError, InterfaceError, OperationalError, connection, transaction

from accounts.locks import players_fixed
from core.limits import LimitReached
from core.priority import writes_first
from games.engine.messages import Message
from games.engine.refusal import Code, Refusal
from games.services.news import News, Snapshot

logger = logging.getLogger(__name__)
MOST_PER_COMMIT = 64
LONGEST_SILENCE_SECONDS = 5
_LOCK_TIMED_OUT = "55P03"

Done = tuple[Snapshot, News]
Work = Callable[[Snapshot | None], Done]
"""Given the room's latest known snapshot. It must refuse before it writes, or not at all."""


@dataclass(slots=True)
class _Job:
    code: str
    held: Snapshot | None
    work: Work
    answer: asyncio.Future[Snapshot]


def unavailable() -> Refusal:
    return Refusal(
        Code.UNAVAILABLE, Message("The site cannot save anything just now. Please try again.")
    )


def _in_doubt() -> Refusal:
    return Refusal(
        Code.UNAVAILABLE, Message("The site is having trouble saving. That may yet go through.")
    )


class Writer:
    """Whatever arrives during one commit shares the next, and so shares its sync to disk."""

    def __init__(self, on_commit: Callable[[list[News]], Awaitable[None]]) -> None:
        self._on_commit = on_commit
        self._thread = ThreadPoolExecutor(1, "writer", lambda: writes_first.set(True))
        self._waiting: list[_Job] = []
        self._draining: asyncio.Task[None] | None = None
        self._alarm: asyncio.TimerHandle | None = None

    def submit(self, code: str, held: Snapshot | None, work: Work) -> asyncio.Future[Snapshot]:
        """The room after `work`, once that is committed and announced. Raises what `work` did."""
        job = _Job(code, held, work, asyncio.get_running_loop().create_future())
        self._waiting.append(job)
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return job.answer

    async def _drain(self) -> None:
        while self._waiting:
            jobs, self._waiting = self._waiting[:MOST_PER_COMMIT], self._waiting[MOST_PER_COMMIT:]
            # Every process locks rooms in the same order, so that two batches cannot deadlock.
            jobs.sort(key=lambda job: job.code)
            self._set_alarm(jobs)
            outcomes = await asyncio.get_running_loop().run_in_executor(self._thread, _run, jobs)
            if self._alarm:
                self._alarm.cancel()
            try:
                await self._on_commit([done[1] for done in outcomes if isinstance(done, tuple)])
            except Exception:
                logger.exception("Committed changes were not announced.")
            for job, outcome in zip(jobs, outcomes, strict=True):
                _answer(job, outcome)

    def _set_alarm(self, committing: list[_Job]) -> None:
        loop = asyncio.get_running_loop()
        self._alarm = loop.call_later(LONGEST_SILENCE_SECONDS, self._stop_waiting, committing)

    def _stop_waiting(self, committing: list[_Job]) -> None:
        """A database that has hung raises nothing, and players must not be left in silence."""
        for job in committing:
            _answer(job, _in_doubt())
        while self._waiting:
            _answer(self._waiting.pop(), unavailable())
        self._set_alarm([])


def _answer(job: _Job, outcome: Done | Exception) -> None:
    if job.answer.done():
        return
    if isinstance(outcome, Exception):
        job.answer.set_exception(outcome)
    else:
        job.answer.set_result(outcome[0])


def _run(jobs: list[_Job]) -> list[Done | Exception]:
    try:
        return _commit(jobs)
    except Exception:
        # A connection that went stale, or one bad room: start afresh, and find out which.
        connection.close()
    outcomes: list[Done | Exception] = []
    locked = None
    for place, job in enumerate(jobs):
        try:
            outcomes += [unavailable()] if job.code == locked else _commit([job])
        except (InterfaceError, OperationalError) as error:
            if getattr(error.__cause__, "sqlstate", None) == _LOCK_TIMED_OUT:
                locked = job.code
                logger.warning("Room %s is locked by another process.", locked)
                outcomes.append(unavailable())
                continue
            logger.warning("The database cannot be reached: %s", error)
            connection.close()
            return outcomes + [unavailable() for _ in jobs[place:]]
        except Exception:
            logger.exception("A change to room %s failed.", job.code)
            outcomes.append(unavailable())
    return outcomes


def _commit(jobs: list[_Job]) -> list[Done | Exception]:
    """Raises only if nothing was stored, because the jobs are then run again."""
    outcomes = None
    stored = Event()
    try:
        with players_fixed():
            transaction.on_commit(stored.set)
            outcomes = _work(jobs)
    except Exception as error:
        if outcomes is None or (isinstance(error, IntegrityError) and not stored.is_set()):
            raise
        logger.exception("A commit raised an error, and is not repeated.")
        if not stored.is_set():
            # The answer may be all that was lost. If so, the hub will find the change.
            connection.close()
            return [_in_doubt() for _ in jobs]
    return outcomes


def _work(jobs: list[_Job]) -> list[Done | Exception]:
    if connection.vendor == "postgresql":
        # Every table of this process waits behind this thread, so it may not wait long for one.
        with connection.cursor() as cursor:
            cursor.execute("SET LOCAL lock_timeout = '1s'")
    outcomes: list[Done | Exception] = []
    latest: dict[str, Snapshot] = {}
    for job in jobs:
        try:
            done = job.work(latest.get(job.code, job.held))
        except (Refusal, LimitReached) as refusal:
            outcomes.append(refusal)
        else:
            latest[job.code] = done[0]
            outcomes.append(done)
    return outcomes
