"""The bytes on their way out through a Twisted transport."""

from typing import Any

MAX_UNSENT_BYTES = 256 * 1024


def _unsent(transport: Any) -> int:
    # Twisted has no public measure of this, so pyproject.toml bounds its version.
    return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)


def has_stopped_reading(transport: Any) -> bool:
    return _unsent(transport) > MAX_UNSENT_BYTES


def send_at_once(transport: Any, data: bytes) -> bytes:
    """Hand the system what it will take now, and return the rest.

    Twisted would first ask the event loop whether the socket is writable, which it nearly always
    is, and that costs more than the write.
    """
    if _unsent(transport) or not transport.connected or transport.disconnecting:
        return data
    sent = transport.writeSomeData(data)
    # Anything but a count is a lost connection, which Twisted's own write will meet and report.
    return data[sent:] if isinstance(sent, int) else data
