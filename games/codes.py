"""Room codes: made to be read aloud, and read however they are typed."""

import re
import secrets
import unicodedata
from urllib.parse import unquote

LENGTH = 6
# No two look alike, and with no vowels a code cannot spell anything rude.
ALPHABET = "BCDFGHJKMNPQRTVWXZ3479"
PATTERN = f"[A-Z0-9]{{{LENGTH}}}"

_IN_A_LINK = re.compile(rf"(?:/[RT]/|[?&]CODE=)({PATTERN})(?![A-Z0-9])")


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read_code(typed: str) -> str | None:
    """The code in what someone typed or pasted: a code however spaced, or a whole invitation."""
    text = unicodedata.normalize("NFKC", unquote(typed)).upper()
    # An Arabic or a Persian keyboard types digits of its own.
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    if link := _IN_A_LINK.search(text):
        return link[1]
    bare = re.sub(r"[\W_]", "", text)
    return bare if re.fullmatch(PATTERN, bare) else None
