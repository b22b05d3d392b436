"""The types of a table's columns. Each is decided on the whole column, as its last row can settle what 03/04 means."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time
from typing import Any

from kg.errors import KgError, UsageError
from kg.texts.cells import cell_text, date_readings, is_code, number_readings
from kg.texts.table import Row, Table, fold

_GAPS = frozenset({"na", "n/a", "#n/a", "nan", "nat", "null", "none", "nil", "-", "--", "–", "—", "\\n"})
_GAPS |= {"#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}  # a spreadsheet's errors
_SERIAL_DAYS = range(25_569, 73_051)  # 1970 to 2099, as a spreadsheet counts days
_BOOLEANS = {"true": True, "false": False}
_LONGEST_VALUE = 48  # characters; no number or date is longer
# The share of a column that must fit a type. Digits are often just names, and dates seldom are.
_SHARES = {"date": 0.5, "number": 0.9, "boolean": 1.0, "list": 1.0}
_STYLES = {"date": ("--dates", ("day-first", "month-first")), "number": ("--decimal", ("point", "comma"))}
_FAMILIES = {bool: "boolean", int: "number", float: "number", date: "date", datetime: "date", list: "list"}


@dataclass(frozen=True)
class ColumnType:
    kind: str = "text"  # or integer, number, boolean, date, datetime, list
    style: str = ""  # how its numbers or dates are spelled

    def convert(self, cell: Any) -> Any:
        """The cell in this type. One that does not fit stays as it is, in text."""
        if cell is None:
            return None
        if self.kind == "text":
            return cell_text(cell)
        if isinstance(cell, str) and cell.strip().casefold() in _GAPS:
            return None
        family, readings = _readings(cell, typed=False)
        if family != {"integer": "number", "datetime": "date"}.get(self.kind, self.kind) or self.style not in readings:
            return cell_text(cell)
        value = readings[self.style]
        if self.kind == "datetime" and not isinstance(value, datetime):
            return datetime.combine(value, time())
        if self.kind == "number" and float(value) == value:
            return float(value)
        return value


@dataclass(frozen=True)
class Survey:
    """What one pass over a table found."""

    rows: int
    types: dict[str, ColumnType]
    notes: list[str]

    def convert(self, row: Row) -> Row:
        converted = {name: column.convert(row.cells.get(name)) for name, column in self.types.items()}
        return row._replace(cells=row.cells | converted)


@dataclass
class _Tally:
    """What the cells of one column could be."""

    families: Counter[str] = field(default_factory=Counter)
    first: dict[str, tuple[Row, Any]] = field(default_factory=dict)  # a cell of each family
    only: dict[str, tuple[Row, Any]] = field(default_factory=dict)  # for each style, a cell that fits no other
    either: dict[str, tuple[Row, Any]] = field(default_factory=dict)  # for each family, a cell with two meanings
    wide: set[str] = field(default_factory=set)  # the styles in which some cell has a fraction or a time of day

    def add(self, row: Row, cell: Any, typed: bool) -> None:
        family, readings = _readings(cell, typed)
        if family == "gap":
            return
        self.families[family] += 1
        self.first.setdefault(family, (row, cell))
        if family in _STYLES:
            self.wide.update(style for style, value in readings.items() if isinstance(value, float | datetime))
            if len(readings) == 1:
                self.only.setdefault(next(iter(readings)), (row, cell))
            elif len(set(readings.values())) > 1:
                self.either.setdefault(family, (row, cell))

    def family(self) -> str:
        total = self.families.total()
        fitting = (family for family, share in _SHARES.items() if total and self.families[family] >= share * total)
        return "text" if self.families["code"] else next(fitting, "text")


def survey(
    table: Table, columns: Sequence[str] | None = None, dates: str | None = None, decimal: str | None = None
) -> Survey:
    """Count the rows and type the columns. `dates` and `decimal` settle spellings that could mean two things."""
    chosen = {"date": dates, "number": decimal}
    for family, (option, styles) in _STYLES.items():
        if chosen[family] not in (None, *styles):
            raise UsageError(f'{option} takes {" or ".join(styles)}, not "{chosen[family]}".')
    tallies = {name: _Tally() for name in (table.columns if columns is None else columns)}
    count = 0
    for row in table.read():
        count += 1
        for name, tally in tallies.items():
            if not row.problem and (cell := row.cells.get(name)) is not None:
                tally.add(row, cell, table.typed)
    types, notes = {}, []
    for name, tally in tallies.items():
        family = tally.family()
        if family not in _STYLES:
            types[name] = ColumnType(family)
            continue
        style = chosen[family] or _style(table, name, tallies)
        narrow, wide = ("date", "datetime") if family == "date" else ("integer", "number")
        types[name] = ColumnType(wide if style in tally.wide else narrow, style)
        misfits = [example for other, example in tally.first.items() if other != family]
        misfits += [tally.only[other] for other in _STYLES[family][1] if other != style and other in tally.only]
        if family == "number" and "date" in fold(name).split() and _is_serial_day(tally.first[family][1]):
            example = _cite(table, tally.first[family])
            raise KgError(
                f'Column "{name}" holds {example}, which looks like a spreadsheet\'s count of days. Format the column '
                "as dates and save the file again, or rename the column to keep its numbers."
            )
        if misfits:
            notes.append(f'Column "{name}" holds {family}s. Cells such as {_cite(table, misfits[0])} stay text.')
    return Survey(count, types, notes)


def typed_rows(
    table: Table, columns: Sequence[str] | None = None, dates: str | None = None, decimal: str | None = None
) -> Iterator[Row]:
    """The rows, with numbers, booleans and dates in the given columns (by default, in all) as such."""
    return map(survey(table, columns, dates, decimal).convert, table.rows())


def _style(table: Table, name: str, tallies: dict[str, _Tally]) -> str:
    """The spelling that the column proves, else the one that the table's other columns prove."""
    tally = tallies[name]
    family = tally.family()
    option, styles = _STYLES[family]
    remedy = f"Pass {option} {styles[0]} or {option} {styles[1]}."
    proven = [style for style in styles if style in tally.only]
    if len(proven) > 1:
        examples = " and ".join(_cite(table, tally.only[style]) for style in styles)
        raise KgError(f'Column "{name}" spells {family}s in two ways: {examples}. Make them alike. Or: {remedy}')
    if proven or family not in tally.either:
        return (proven or styles)[0]
    peers = [other for other in tallies.values() if other.family() == family]
    proven = [style for style in styles if any(style in other.only for other in peers)]
    if len(proven) == 1:
        return proven[0]
    meanings = " or ".join(map(cell_text, _readings(tally.either[family][1], typed=False)[1].values()))
    raise KgError(f'Column "{name}" is ambiguous: {_cite(table, tally.either[family])} could be {meanings}. {remedy}')


def _readings(cell: Any, typed: bool) -> tuple[str, dict[str, Any]]:
    """A cell's family, and its value in each style that it fits."""
    if not isinstance(cell, str):
        family = _FAMILIES[type(cell)]
        return family, dict.fromkeys(_STYLES[family][1] if family in _STYLES else ("",), cell)
    text = cell.strip()
    if len(text) > _LONGEST_VALUE:
        return "text", {}
    if text.casefold() in _GAPS:
        return "gap", {}
    if not typed:
        if is_code(text):
            return "code", {}
        if text.casefold() in _BOOLEANS:
            return "boolean", {"": _BOOLEANS[text.casefold()]}
        if numbers := number_readings(text):
            return "number", numbers
    return ("date", moments) if (moments := date_readings(text)) else ("text", {})


def _is_serial_day(cell: Any) -> bool:
    return any(int(number) in _SERIAL_DAYS for number in _readings(cell, typed=False)[1].values())


def _cite(table: Table, example: tuple[Row, Any]) -> str:
    row, cell = example
    return f'"{cell_text(cell)[:_LONGEST_VALUE]}" ({table.where(row)})'
