"""Tables to download: a workbook for people, and CSV for programs."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from xlsxwriter import Workbook

Cell = str | int | float | datetime | None
WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_COLUMN_WIDTH = 20

_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_VALUE = re.compile(rf"true|false|({_MONTHS})[a-z]*[-./ ]*\d[-./, \d]*", re.IGNORECASE)
# Where the semicolon is the separator, Excel starts a new cell at one, even inside quotes.
_FORMULA_AFTER_SEMICOLON = re.compile(r'(?<=;)(?=[ "]*[-+=@])')


class Worksheet(NamedTuple):
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]
    name: str | None = None


def workbook_response(filename: str, *worksheets: Worksheet) -> HttpResponse:
    """An .xlsx file, in which every string is a text cell. Rows are read one at a time."""
    content = io.BytesIO()
    options = {"constant_memory": True, "default_date_format": "yyyy-mm-dd hh:mm:ss"}
    with Workbook(content, options) as workbook:
        for header, rows, name in worksheets:
            sheet = workbook.add_worksheet(name)
            # By default, a string that looks like a formula or a link would become one.
            sheet.add_write_handler(str, type(sheet).write_string)
            sheet.set_column(0, len(header) - 1, _COLUMN_WIDTH)
            sheet.freeze_panes(1, 0)
            sheet.write_row(0, 0, header, workbook.add_format({"bold": True}))
            for number, row in enumerate(rows, start=1):
                sheet.write_row(number, 0, row)
    disposition = content_disposition_header(True, filename)
    return HttpResponse(content.getvalue(), WORKBOOK, headers={"Content-Disposition": disposition})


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
