"""What every socket's consumer is built on."""

from typing import Any

import msgspec
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer


class JsonSocket(AsyncWebsocketConsumer):
    """Hears only its client, and holds no database connection.

    Channels' own loop would also wait on the channel layer, with a new task for every frame, and
    would go to a thread before each one to close old connections.
    """

    base_send: Any
    closing = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send = scope, send
        try:
            while True:
                message = await receive()
                await getattr(self, get_handler_name(message))(message)
        except StopConsumer:
            pass
        finally:
            # Not left to disconnect(), which an exception would skip.
            self.closing = True
            await self.leave()

    async def websocket_disconnect(self, message: Any) -> None:
        raise StopConsumer

    async def leave(self) -> None:
        """Called once, however the socket ends."""

    async def send_frame(self, frame: object) -> None:
        if not self.closing:
            text = msgspec.json.encode(frame).decode()
            await self.base_send({"type": "websocket.send", "text": text})

    async def close(self, code: Any = None, reason: str | None = None) -> None:
        if not self.closing:
            self.closing = True
            await super().close(int(code))
