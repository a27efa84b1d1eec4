"""Codes that are made to be read aloud, and are read however they are typed."""

import re
import secrets
import unicodedata
from urllib.parse import unquote

# No two look alike, and with no vowels a code cannot spell anything rude.
ALPHABET = "BCDFGHJKMNPQRTVWXZ3479"


def draw(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def read(typed: str, length: int, *, in_link_after: str) -> str | None:
    """The code in what someone typed or pasted: a code however spaced, or a whole link.

    `in_link_after` is a pattern, in capitals.
    """
    pattern = f"[A-Z0-9]{{{length}}}"
    text = unicodedata.normalize("NFKC", unquote(typed)).upper()
    # An Arabic or a Persian keyboard types digits of its own.
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    if link := re.search(rf"(?:{in_link_after})({pattern})(?![A-Z0-9])", text):
        return link[1]
    bare = re.sub(r"[\W_]", "", text)
    return bare if re.fullmatch(pattern, bare) else None
