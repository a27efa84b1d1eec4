"""Commits the changes that a process's sockets ask for, several to a transaction."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event
from typing import Generic, NamedTuple, Protocol, TypeVar

from django.db import IntegrityError, InterfaceError, OperationalError, connection, transaction

from accounts.locks import players_fixed
from core import sql
from core.database import writes_first
from games.engine.messages import Message
from games.engine.refusal import Code, Refusal
from games.services import batches
from games.services.news import News

logger = logging.getLogger(__name__)
MOST_PER_COMMIT = 64
LONGEST_SILENCE_SECONDS = 5
_LOCK_TIMED_OUT = "55P03"


class Request(Protocol):
    @property
    def code(self) -> str: ...


_R = TypeVar("_R", bound=Request)
_T = TypeVar("_T")
Outcome = tuple[_T, News] | Exception
CarryOut = Callable[[list[_R]], Sequence[Outcome[_T]]]
"""Runs in a transaction. Whatever it refuses, it must not have written."""


class _Job(NamedTuple, Generic[_R, _T]):
    request: _R
    answer: asyncio.Future[_T]


def writing_thread() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1, "writer", lambda: writes_first.set(True))


def unavailable() -> Refusal:
    return Refusal(
        Code.UNAVAILABLE, Message("The site cannot save anything just now. Please try again.")
    )


def _in_doubt() -> Refusal:
    return Refusal(
        Code.UNAVAILABLE, Message("The site is having trouble saving. That may yet go through.")
    )


class Writer(Generic[_R, _T]):
    """Whatever arrives during one commit shares the next, and so shares its sync to disk."""

    def __init__(
        self,
        carry_out: CarryOut[_R, _T],
        on_commit: Callable[[list[News]], Awaitable[None]],
        thread: ThreadPoolExecutor,
    ) -> None:
        self._run = partial(_run, carry_out)
        self._on_commit, self._thread = on_commit, thread
        self._waiting: list[_Job[_R, _T]] = []
        self._draining: asyncio.Task[None] | None = None
        self._alarm: asyncio.TimerHandle | None = None

    def submit(self, request: _R) -> asyncio.Future[_T]:
        """Its result, once that is committed and announced. Raises what refused it."""
        job = _Job(request, asyncio.get_running_loop().create_future())
        self._waiting.append(job)
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return job.answer

    async def _drain(self) -> None:
        while self._waiting:
            jobs, self._waiting = self._waiting[:MOST_PER_COMMIT], self._waiting[MOST_PER_COMMIT:]
            self._set_alarm(jobs)
            loop, requests = asyncio.get_running_loop(), [job.request for job in jobs]
            outcomes = await loop.run_in_executor(self._thread, self._run, requests)
            if self._alarm:
                self._alarm.cancel()
            try:
                await self._on_commit([done[1] for done in outcomes if isinstance(done, tuple)])
            except Exception:
                logger.exception("Committed changes were not announced.")
            for job, outcome in zip(jobs, outcomes, strict=True):
                _answer(job, outcome)

    def _set_alarm(self, committing: list[_Job[_R, _T]]) -> None:
        loop = asyncio.get_running_loop()
        self._alarm = loop.call_later(LONGEST_SILENCE_SECONDS, self._stop_waiting, committing)

    def _stop_waiting(self, committing: list[_Job[_R, _T]]) -> None:
        """A database that has hung raises nothing, and players must not be left in silence."""
        for job in committing:
            _answer(job, _in_doubt())
        while self._waiting:
            _answer(self._waiting.pop(), unavailable())
        self._set_alarm([])


def _answer(job: _Job[_R, _T], outcome: Outcome[_T]) -> None:
    if job.answer.done():
        return
    if isinstance(outcome, Exception):
        job.answer.set_exception(outcome)
    else:
        job.answer.set_result(outcome[0])


def _run(carry_out: CarryOut[_R, _T], requests: list[_R]) -> Sequence[Outcome[_T]]:
    outcomes: dict[int, Outcome[_T]] = {}
    locked_rooms: set[str] = set()

    def commit(places: Sequence[int]) -> None:
        asked = [requests[place] for place in places]
        if asked[0].code in locked_rooms:
            return
        try:
            outcomes.update(zip(places, _commit(carry_out, asked), strict=True))
        except OperationalError as error:
            if len(asked) > 1 or getattr(error.__cause__, "sqlstate", None) != _LOCK_TIMED_OUT:
                raise
            logger.warning("Room %s is locked by another process.", asked[0].code)
            locked_rooms.add(asked[0].code)

    every_place = range(len(requests))
    try:
        batches.together_or_alone(every_place, commit, lambda place: requests[place].code)
    except (InterfaceError, OperationalError) as error:
        logger.warning("The database cannot be reached: %s", error)
        connection.close()
    return [outcomes.get(place) or unavailable() for place in every_place]


def _commit(carry_out: CarryOut[_R, _T], requests: list[_R]) -> Sequence[Outcome[_T]]:
    """Raises only if nothing was stored, because the requests are then run again."""
    outcomes = None
    stored = Event()
    try:
        with players_fixed():
            transaction.on_commit(stored.set)
            _wait_briefly_for_locks()
            outcomes = carry_out(requests)
    except Exception as error:
        if outcomes is None or (isinstance(error, IntegrityError) and not stored.is_set()):
            raise
        logger.exception("A commit raised an error, and is not repeated.")
        if not stored.is_set():
            # The answer may be all that was lost. If so, the hub will find the change.
            connection.close()
            return [_in_doubt() for _ in requests]
    return outcomes


def _wait_briefly_for_locks() -> None:
    """Every table of this process waits behind this thread, so it may not wait long for one."""
    if connection.vendor == "postgresql":
        sql.write("SET LOCAL lock_timeout = '1s'")
