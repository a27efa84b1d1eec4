"""Tells the web processes what has happened in their rooms, through the channel layer.

News may be lost. States are whole and each process checks its rooms' revisions, so none is missed.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

import msgspec
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction

from games.table.events import Gesture
from games.table.state import Table
from games.table.value import Value

logger = logging.getLogger(__name__)
SEND_TIMEOUT_SECONDS = 0.5


class Snapshot(Value, frozen=True):
    """A room as it stood at one revision."""

    code: str
    revision: int
    table: Table


class News(Value, frozen=True):
    code: str
    nodes: tuple[str, ...]
    snapshot: Snapshot | None = None
    gestures: tuple[Gesture, ...] = ()
    dismissed: tuple[str, ...] = ()
    """Sockets to close, because they no longer speak for the player who opened them."""
    closed: bool = False


Done = tuple[Snapshot, News]
"""A room after a change that is yet to be announced."""

_decoder = msgspec.msgpack.Decoder(list[News])


def channel_of(node: str) -> str:
    return f"node.{node}"


def announce(*news: News) -> None:
    """Send `news` once the current transaction, if any, has committed."""
    if any(item.nodes for item in news):
        transaction.on_commit(lambda: async_to_sync(send)(news))


async def send(news: Iterable[News], *, skip: str | None = None) -> None:
    """Never raises: a failed announcement is not a failed move."""
    by_node = defaultdict(list)
    for item in news:
        for node in item.nodes:
            if node != skip:
                by_node[node].append(item)
    try:
        async with asyncio.timeout(SEND_TIMEOUT_SECONDS):
            for node, items in by_node.items():
                message = {"type": "room.news", "news": msgspec.msgpack.encode(items)}
                await layer().send(channel_of(node), message)
    except Exception as error:
        logger.warning("News did not reach every web process: %r", error)


async def receive(node: str) -> list[News]:
    return _decoder.decode((await layer().receive(channel_of(node)))["news"])


def listening(nodes: Collection[str]) -> set[str]:
    channels = layer().listened_to([channel_of(node) for node in nodes])
    return {node for node in nodes if channel_of(node) in channels}


def layer() -> Any:
    return get_channel_layer()
