"""Tells the web processes what has happened in their topics, through the channel layer.

News may be lost. States are whole and each hub checks its topics in the database, as a safeguard.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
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
EVERY_NODE = "all"
"""Stands for a node, where the sender does not know which have sockets in the topic."""


class Snapshot(Value, frozen=True):
    """A room as it stood at one revision."""

    code: str
    revision: int
    table: Table


class News(Value, frozen=True):
    topic: str
    """A room's code, or an occasion: what an app above this one lays tables for."""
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
    if by_node := addressed(news):
        transaction.on_commit(lambda: async_to_sync(send)(by_node))


def addressed(news: Iterable[News], *, skip: str | None = None) -> dict[str, list[News]]:
    """By node. A change to a table is also news of its occasion, if it has one."""
    by_node = defaultdict(list)
    for item in news:
        for node in item.nodes:
            if node != skip:
                by_node[node].append(item)
        if item.snapshot and (occasion := item.snapshot.table.kind.occasion):
            by_node[EVERY_NODE].append(News(occasion, ()))
    return by_node


async def send(by_node: Mapping[str, list[News]]) -> None:
    """Never raises: a failed announcement is not a failed move."""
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
