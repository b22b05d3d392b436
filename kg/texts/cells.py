"""One cell: the values that a property can hold, and the numbers and dates that a text can be read as."""

import json
import math
import re
from datetime import date, datetime, timezone
from decimal import Decimal
from functools import lru_cache
from typing import Any

_LARGEST_INTEGER = 2**63 - 1
_EXACT_FLOATS = 2**53
_GROUPERS = " '’\u00a0\u202f"
_PLAIN_DIGITS = str.maketrans("０１２３４５６７８９．，－\u2212", "0123456789.,--")
_NUMBERS = {
    style: re.compile(
        rf"[+-]?(?:(?:0|[1-9]\d*|[1-9]\d{{0,2}}(?:[{group}{_GROUPERS}]\d{{3}})+)(?:[{mark}]\d+)?|[{mark}]\d+)"
        r"(?:[eE][+-]\d{1,2})?",
        re.ASCII,
    )
    for style, mark, group in (("point", ".", ","), ("comma", ",", "."))
}
_CODE = re.compile(r"0\d+|\+\d{7,}|\d{19,}")  # ids, postcodes and telephone numbers
_CLOCK = r"(?:(?:,? +|T| at )\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[AP]M)? ?(?:Z|UTC|GMT|[+-]\d\d:?(?:\d\d)?)?)?"
_NUMERIC_DATE = re.compile(rf"(\d{{1,4}})([-/.])(\d\d?)\2(\d{{1,4}})({_CLOCK})", re.ASCII | re.IGNORECASE)
_NAMED_DATE = re.compile(
    r"(?:[a-z]{3,9},? )?(?:\d\d?(?:st|nd|rd|th|\.)?[ -][a-z]{3,9}\.?|[a-z]{3,9}\.? \d\d?(?:st|nd|rd|th)?),?[ -]"
    rf"(?:\d{{4}}|\d\d)({_CLOCK})",
    re.ASCII | re.IGNORECASE,
)
_LAST_SHORT_YEAR = 68  # as in POSIX: 69 is 1969


def plain_cell(value: Any) -> Any:
    """A library's value as text, a number, a boolean, a date, a list of one of the first three, or None if empty."""
    if isinstance(value, str):
        return str(value) if value.strip() else None
    if hasattr(value, "tolist"):
        value = value.tolist()
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int):
        return value if abs(value) <= _LARGEST_INTEGER else str(value)
    if isinstance(value, float):
        return None if math.isnan(value) else value if math.isfinite(value) else str(value)
    if isinstance(value, Decimal):
        return float(value) if Decimal(repr(float(value))) == value else str(value)
    if isinstance(value, datetime):
        offset = value.utcoffset()
        return datetime.combine(value.date(), value.time(), None if offset is None else timezone(offset))
    if isinstance(value, date):
        return value
    if isinstance(value, bytes):
        return plain_cell(value.decode("utf-8", "surrogateescape"))
    if isinstance(value, list | tuple | dict):
        return _plain_container(value)
    return str(value)


def _plain_container(value: list[Any] | tuple[Any, ...] | dict[Any, Any]) -> Any:
    kinds = {type(item) for item in value}
    if not value:
        return None
    if not isinstance(value, dict) and len(kinds) == 1 and kinds <= {str, int, float, bool}:
        items = [plain_cell(item) for item in value]
        if items == list(value):
            return items
    return json.dumps(value, ensure_ascii=False, default=str)


def cell_text(value: Any) -> str:
    """A cell as text. The number 5 is "5" whether a file held it as an integer or not."""
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, float) and value.is_integer() and abs(value) < _EXACT_FLOATS:
        return str(int(value))
    if isinstance(value, date):
        return value.isoformat()
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | bool) else str(value)


def is_code(text: str) -> bool:
    """Whether these digits would be harmed by reading them as a number."""
    return bool(_CODE.fullmatch(text))


@lru_cache(maxsize=4096)
def number_readings(text: str) -> dict[str, int | float]:
    """The number that the text is with a decimal `point`, and with a decimal `comma`, where it is one.

    >>> number_readings("1,234")
    {'point': 1234, 'comma': 1.234}
    """
    text = text.translate(_PLAIN_DIGITS)
    readings: dict[str, int | float] = {}
    for style, pattern in _NUMBERS.items():
        if pattern.fullmatch(text):
            groupers = _GROUPERS + ("," if style == "point" else ".")
            digits = text.translate(dict.fromkeys(map(ord, groupers))).replace(",", ".")
            number = int(digits) if digits.lstrip("+-").isdigit() else float(digits)
            if isinstance(number, float) or abs(number) <= _LARGEST_INTEGER:
                readings[style] = number
    return readings


@lru_cache(maxsize=4096)
def date_readings(text: str) -> dict[str, date]:
    """The date that the text is in a `day-first` file, and in a `month-first` one, where it is one."""
    text = " ".join(text.split())
    if match := _NUMERIC_DATE.fullmatch(text):
        first, mark, second, third, clock = match.groups()
        if len(first) == 4:
            orders = dict.fromkeys(("day-first", "month-first"), (first, second, third))
        elif len(third) not in (2, 4) or (mark == "." and len(first + second + third) < 6):  # 1.2.10 is a version
            return {}
        elif mark == ".":  # no convention that writes points puts the month first
            orders = dict.fromkeys(("day-first", "month-first"), (third, second, first))
        else:
            orders = {"day-first": (third, second, first), "month-first": (third, first, second)}
        readings = {style: _moment(*parts, clock) for style, parts in orders.items()}
        return {style: moment for style, moment in readings.items() if moment}
    if (match := _NAMED_DATE.fullmatch(text)) and (moment := _spelled_moment(text)):
        return dict.fromkeys(("day-first", "month-first"), moment if match[1] else moment.date())
    return {}


def _moment(year: str, month: str, day: str, clock: str) -> date | None:
    century = 0 if len(year) == 4 else 2000 if int(year) <= _LAST_SHORT_YEAR else 1900
    try:
        found = date(century + int(year), int(month), int(day))
    except ValueError:
        return None
    if not clock:
        return found
    try:
        return datetime.fromisoformat(f"{found}{clock}")
    except ValueError:
        return _spelled_moment(f"{found}{clock}")


def _spelled_moment(text: str) -> datetime | None:
    from dateutil.parser import parse

    try:  # Whatever the text leaves out comes from the default, so two defaults agree only on a whole date.
        one, other = (parse(text, default=datetime(year, month, month)) for year, month in ((2000, 1), (2004, 3)))
        return plain_cell(one) if one == other else None
    except (ValueError, OverflowError):
        return None
