import asyncio

from server.shared_answer import SharedAnswer


def test_requests_that_overlap_share_an_answer_made_for_nobody():
    asked = []

    async def pages(scope, receive, send):
        asked.append(scope["headers"])
        number = len(asked)
        await asyncio.sleep(0)
        await send({"number": number})

    shared = SharedAnswer("/healthz", pages)

    async def get(path):
        answer = asyncio.Queue()
        scope = {"method": "GET", "path": path, "headers": [(b"cookie", b"mine")]}
        await shared(scope, None, answer.put)
        return answer.get_nowait()["number"]

    async def visit():
        crowd = await asyncio.gather(*(get("/healthz") for _ in range(50)))
        return set(crowd), await get("/healthz"), await get("/")

    assert asyncio.run(visit()) == ({1}, 2, 3)
    assert asked == [[], [], [(b"cookie", b"mine")]]
