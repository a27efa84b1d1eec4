"""One socket to a room: it parses what the client sends, and passes it on."""

from functools import partial

from django.core.exceptions import ValidationError
from django.utils import translation

from core.throttle import Throttle
from games.engine.messages import Message
from games.engine.refusal import Code, Refusal
from games.live import typed_names
from games.live.consumer import TopicConsumer
from games.live.hub import hub
from games.live.room_audience import RoomAudience
from games.services.news import News, Snapshot
from games.table import commands, frames
from games.table.events import Pointed
from games.table.finger import Finger
from games.timing import now_ms


class RoomConsumer(TopicConsumer[RoomAudience]):
    def __init__(self) -> None:
        super().__init__()
        self.looking_at: str | None = None
        self._finger = Finger()
        self._points = Throttle(per_second=20, burst=20)
        self._reactions = Throttle(per_second=1, burst=5)

    async def new_audience(self, code: str) -> RoomAudience:
        return RoomAudience(code)

    async def handle(self, text: str | None, audience: RoomAudience) -> None:
        frame, socket, held = frames.parse(text), self.visit.socket, audience.snapshot
        assert held is not None
        match frame:
            case frames.Ping():
                await self.send_frame(
                    {"type": "pong", "version": held.table.version, "now": now_ms()}
                )
            case frames.Sync():
                await audience.sync(socket)
            case frames.Look():
                self.looking_at = commands.look(socket, frame, held.table)
                await audience.show(socket)
            case frames.Point() | frames.React():
                await self._gesture(frame, held)
            case frames.Draw() if held.table.by_turns:
                trail = self._finger.trail(frame.match, frame.move, now_ms())
                await self._act(frames.DrawAfterPointing(frame, trail), held)
            case frames.AddLocal() | frames.NameTable():
                try:
                    with translation.override(self.language):
                        command = typed_names.cleaned(frame, held.table)
                except ValidationError as error:
                    await self.send_error(Code.BAD_OPTION, error.messages[0])
                else:
                    await self._act(command, held)
            case _:
                await self._act(frame, held)

    async def _act(self, command: frames.Command, held: Snapshot) -> None:
        action = partial(commands.apply, self.visit.socket, command, looking_at=self.looking_at)
        await hub.act(held, action)

    async def _gesture(self, frame: frames.Point | frames.React, held: Snapshot) -> None:
        table = held.table
        if isinstance(frame, frames.Point) and table.kind.duel:
            if self._may_gesture(frame):
                await self._act(frame, held)
            return
        gesture = commands.gesture(self.visit.socket, frame, table, self.looking_at)
        if not self._may_gesture(frame):
            return
        if isinstance(frame, frames.React) and table.by_turns:
            await self._act(frame, held)
            return
        if isinstance(gesture, Pointed) and table.by_turns and table.play:
            self._finger = self._finger.at(table.play.id, gesture.move, gesture.index, now_ms())
        await hub.broadcast([News(held.code, table.nodes, gestures=(gesture,))])

    def _may_gesture(self, frame: frames.Point | frames.React) -> bool:
        if isinstance(frame, frames.Point):
            return self._points.allows()
        if not self._reactions.allows():
            raise Refusal(Code.RATE_LIMITED, Message("Give the others a moment between reactions."))
        return True
