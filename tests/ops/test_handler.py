"""The threads that answer pages. test_streaming.py and test_stopping.py have them on a site."""

import asyncio
import threading

from server.handler import MOST_IDLE_THREADS, Threads

CROWD = 3 * MOST_IDLE_THREADS


def test_one_request_after_another_has_the_same_thread():
    async def two():
        threads = Threads()
        return {await threads.run(threading.current_thread) for _ in range(2)}

    assert len(asyncio.run(two())) == 1


def test_no_request_waits_for_a_thread_and_only_a_few_are_kept():
    everyone = threading.Barrier(CROWD, timeout=10)

    def meet():
        everyone.wait()
        return threading.current_thread()

    async def two_crowds():
        threads = Threads()
        return [
            set(await asyncio.gather(*(threads.run(meet) for _ in range(CROWD)))) for _ in range(2)
        ]

    first, second = asyncio.run(two_crowds())
    assert len(first & second) == MOST_IDLE_THREADS


def test_a_thread_keeps_nothing_of_its_last_visitor(site):
    ana = site.visitor().sign_up("kept_apart")
    assert "kept_apart" in ana.get("/", headers={"Accept-Language": "de"}).text
    page = site.visitor().get("/").text
    assert ('lang="en-gb" dir' in page, "kept_apart" in page) == (True, False)
