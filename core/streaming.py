"""A response that is made while it is sent, so that no more than a piece of it is in memory."""

from collections.abc import AsyncIterator, Iterable, Iterator
from typing import cast

from asgiref.sync import sync_to_async
from django.db import connection
from django.http import HttpRequest, StreamingHttpResponse
from django.views.decorators.gzip import gzip_page


def streamed(
    request: HttpRequest, pieces: Iterable[str], content_type: str
) -> StreamingHttpResponse:
    """`pieces` is read on a thread of its own, and may query if it leaves no cursor open."""

    # Compressed while it is still synchronous. Given an asynchronous stream, the middleware makes
    # a gzip file of each piece, and many clients stop reading at the end of the first.
    @gzip_page
    def compressed(request: HttpRequest) -> StreamingHttpResponse:
        return StreamingHttpResponse(pieces, content_type=content_type)

    response = compressed(request)
    content = cast("Iterator[bytes]", response.streaming_content)
    # Daphne would send all but the first piece even in answer to HEAD.
    if request.method == "HEAD":
        content = iter(())
    # Under ASGI, Django reads a synchronous stream to its end before it sends any of it.
    response.streaming_content = _one_at_a_time(content)
    return response


async def _one_at_a_time(pieces: Iterator[bytes]) -> AsyncIterator[bytes]:
    while (piece := await _next_of(pieces)) is not None:
        yield piece


@sync_to_async
def _next_of(pieces: Iterator[bytes]) -> bytes | None:
    try:
        return next(pieces, None)
    finally:
        # The client may take its time over this piece, and the thread ends with the response.
        if not connection.in_atomic_block:
            connection.close()
