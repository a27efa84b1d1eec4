"""Takes in new connections a few at a time, so that those inside are served meanwhile."""

from twisted.internet import tcp

ACCEPTED_AT_ONCE = 4


class SteadyPort(tcp.Port):
    def doRead(self) -> None:  # noqa: N802
        """Twisted would raise the number for as long as a crowd is waiting."""
        self.numberAccepts = ACCEPTED_AT_ONCE
        super().doRead()  # type: ignore[no-untyped-call]
