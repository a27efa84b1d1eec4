"""Room codes."""

from core import codes

LENGTH = 6
PATTERN = f"[A-Z0-9]{{{LENGTH}}}"


def new_code() -> str:
    return codes.draw(LENGTH)


def read_code(typed: str) -> str | None:
    return codes.read(typed, LENGTH, in_link_after="/[RT]/|[?&]CODE=")
