"""CSV as Excel reads it."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_VALUE = re.compile(rf"true|false|({_MONTHS})[a-z]*[-./ ]*\d[-./, \d]*", re.IGNORECASE)
# Where the semicolon is the separator, Excel starts a new cell at one, even inside quotes.
_FORMULA_AFTER_SEMICOLON = re.compile(r'(?<=;)(?=[ "]*[-+=@])')


def heading(columns: Sequence[str]) -> str:
    """Excel reads a file as UTF-8 only if it starts with this mark."""
    return "\N{BYTE ORDER MARK}" + lines([columns])


def lines(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def as_text(name: str) -> str:
    """An apostrophe stops a spreadsheet from reading a name as a formula, a number or a date."""
    guarded = _FORMULA_AFTER_SEMICOLON.sub("'", name)
    return guarded if name[0].isalpha() and not _VALUE.fullmatch(name) else f"'{guarded}"
