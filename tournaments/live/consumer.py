"""One socket to a tournament. It only shows: the organiser's buttons are forms."""

from django.db import Error as DatabaseError

from core.database import DatabaseThread
from games.engine.refusal import Code
from games.live.consumer import TopicConsumer
from games.live.writer import unavailable
from games.timing import now_ms
from tournaments.live.audience import TournamentAudience
from tournaments.live.states import Json
from tournaments.models import Tournament
from tournaments.services import arrivals

_look_up_thread = DatabaseThread("tournament-codes")


class TournamentConsumer(TopicConsumer[TournamentAudience]):
    def __init__(self) -> None:
        super().__init__()
        self._shown: Json = {}

    async def new_audience(self, code: str) -> TournamentAudience:
        occasions = Tournament.objects.filter(code=code).values_list("occasion", flat=True)
        try:
            return TournamentAudience(await _look_up_thread.run(occasions.get), code)
        except Tournament.DoesNotExist:
            raise arrivals.unknown() from None
        except DatabaseError:
            raise unavailable() from None

    async def handle(self, text: str | None, audience: TournamentAudience) -> None:
        """A page sends nothing but pings."""
        await self._send({"type": "pong", "version": self._shown.get("version", -1)})

    async def send_error(self, code: Code, message: str) -> None:
        """Every error here closes the socket, and the page goes by the closing code."""

    async def show(self, state: Json) -> None:
        if state != self._shown:
            self._shown = state
            await self._send(state)

    async def _send(self, frame: Json) -> None:
        await self.send_frame({**frame, "now": now_ms()})
