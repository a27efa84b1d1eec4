"""The queue for crowded pages. test_stalls.py has it in front of a database that really hangs."""

import asyncio

from server.few_at_a_time import AT_ONCE, FewAtATime

CROWD = 3 * AT_ONCE


def answers_to_a_crowd(statuses):
    """The pages answer with these statuses, in turn. Returns how many ran, and what all got."""
    planned, ran, answers = iter(statuses), [], []

    async def pages(scope, receive, send):
        ran.append(status := next(planned))
        await asyncio.sleep(0)
        await send({"type": "http.response.start", "status": status})

    async def keep(message):
        answers.append(message)

    async def crowd():
        queue = FewAtATime("/", pages)
        scope = {"method": "GET", "path": "/", "headers": [(b"accept-language", b"de")]}
        await asyncio.gather(*(queue(scope, None, keep) for _ in range(CROWD)))

    asyncio.run(crowd())
    return len(ran), answers


def test_in_an_outage_the_whole_queue_is_told_at_once_in_its_own_language():
    ran, answers = answers_to_a_crowd([503] * CROWD)
    assert ran == AT_ONCE
    assert [each["status"] for each in answers if "status" in each] == [503] * CROWD
    assert b'lang="de"' in answers[-1]["body"]


def test_one_page_that_fails_while_others_work_turns_nobody_away():
    ran, _ = answers_to_a_crowd([200, 503, *[200] * CROWD])
    assert ran == CROWD
