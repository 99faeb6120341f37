"""The settings in a lesson's URL that name a visitor's file and say how to read it.

The file is named by its fingerprint, which is a short hash. Each other setting is an option of `read_table`.
"""

import re
from contextlib import suppress
from dataclasses import fields
from functools import cached_property
from typing import Any

import pandas as pd

from bayesviz.data.limits import MAX_COLUMNS, MAX_ROWS
from bayesviz.data.options import ReadKeywords, ReadOptions
from bayesviz.data.report import Report, number_runs
from bayesviz.data.upload import read_upload
from bayesviz.errors import InputError
from bayesviz.kit.controls import Choice, Switch, Text, as_options
from bayesviz.kit.grid import COLUMNS
from bayesviz.kit.list_controls import REST_UNCHANGED, Row
from bayesviz.kit.scripts import keyword_arguments
from bayesviz.kit.settings import Settings
from bayesviz.kit.sliders import Count
from bayesviz.language.messages import say

NO_FILE = say("Choose a file, or paste cells under “Your own data” below.")
_YES_OR_NO = {"auto": None, "yes": True, "no": False}
# For each option of `read_table` that is picked from a menu, this maps the text in a URL to the option's value.
MENUS: dict[str, dict[str, Any]] = {
    "header": _YES_OR_NO,
    "separator": {"auto": None, "comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "},
    "decimal": {"auto": None, "point": ".", "comma": ","},
    "dayfirst": _YES_OR_NO,
}


def control_name(option: str) -> str:
    """Return the name that URLs have for an option of `read_table`.

    Only `kinds` differs, the option that says whether each column holds numbers or text. URLs call it `types`, because
    a lesson already has a setting called `kinds`.
    """
    return "types" if option == "kinds" else option


def _parse_row_numbers(text: str) -> frozenset[int]:
    """Parse text such as "1-3, 250" or "none"."""
    if text.strip().casefold() in ("none", "—", "-"):
        return frozenset()
    items = re.findall(r"[^\s,;]+", re.sub(r" *([-–]) *", r"\1", text))
    matches = (re.fullmatch(r"(\d{1,7})(?:[-–](\d{1,7}))?", item) for item in items)
    ranges = [(int(match[1]), int(match[2] or match[1])) for match in matches if match]
    if len(ranges) < len(items) or not all(1 <= first <= last for first, last in ranges):
        raise InputError(say("It must list rows by their numbers from 1, as in 1-3, 250, or say “none”."))
    if sum(last - first + 1 for first, last in ranges) > MAX_ROWS:
        raise InputError(say("At most {most:,} rows can be skipped.", most=MAX_ROWS))
    return frozenset(number for first, last in ranges for number in range(first, last + 1))


def _parse_missing_codes(text: str) -> tuple[str, ...]:
    """Parse text such as "-99.99; not known" or "none". A comma also separates codes, except between digits."""
    if text == "none":
        return ()
    return tuple(filter(None, map(str.strip, re.split(r"[;；]|(?<!\d),|,(?!\d)", text))))


class _RowNumbers(Text):
    """Text that is refused unless it lists row numbers, such as "1-3, 250"."""

    def read(self, text: str) -> str:
        _parse_row_numbers(super().read(text))
        return text.strip()


def _menu(label: str, option: str) -> Choice:
    return Choice(label, "auto", as_options(MENUS[option]), when=False)


def _cell_per_column(label: str) -> Row:
    """Return a hidden control that holds one text for each column of the file."""
    return Row(label, (), fields=lambda _: dict.fromkeys(map(COLUMNS.name, range(1, MAX_COLUMNS + 1))), when=False)


class DataFile(Settings):
    """A visitor's file with the options for reading it. A lesson that takes files gains these hidden controls.

    `when=False` hides a control. `self.upload` is the file itself, or None if this visitor has not uploaded it.
    """

    file = Text(say("The file’s fingerprint"), "", when=False, longest=12)
    encoding = Text(say("Encoding"), "", when=False, longest=20)
    decimal = _menu(say("Decimal mark"), "decimal")
    header = _menu(say("Header"), "header")
    separator = _menu(say("Separator"), "separator")
    sheet = Count(say("Sheet"), 0, (0, 1_000), when=False)
    skip = _RowNumbers(say("Rows to skip"), "", when=False, longest=2_000)
    names = _cell_per_column(say("Names of the columns"))
    types = _cell_per_column(say("Kinds of the columns"))
    verbatim = Switch(say("Text is kept as it is written"), False, when=False)
    missing = Text(say("Codes that mean missing"), "", when=False, longest=400)
    missing_in = _cell_per_column(say("Codes that mean missing in single columns"))
    dayfirst = _menu(say("In dates, the day comes first"), "dayfirst")

    @cached_property
    def options(self) -> ReadOptions:
        """The values of the controls as `read_table` takes them."""
        return ReadOptions(
            encoding=self.encoding or None,
            sheet=self.sheet or None,
            skip=_parse_row_numbers(self.skip) if self.skip else None,
            names=self.names,
            kinds=self.types,
            verbatim=self.verbatim,
            missing=_parse_missing_codes(self.missing),
            missing_in=tuple(_parse_missing_codes(text) if text else None for text in self.missing_in),
            **{name: menu[getattr(self, name)] for name, menu in MENUS.items()},
        )

    def _load(self) -> tuple[pd.DataFrame, Report]:
        if self.upload:
            return read_upload(self.upload, self.options)
        if self.file:
            raise InputError(
                say(
                    "This link was made from a file, and files do not travel in links. Choose that file again. If the "
                    "link is someone else’s, you will need their copy."
                )
            )
        raise InputError(NO_FILE)

    @property
    def table(self) -> pd.DataFrame:
        return self._load()[0]

    @property
    def report(self) -> Report:
        """What `read_table` decided, warns of and wants to ask the visitor."""
        return self._load()[1]

    def column_names(self) -> list[str]:
        """Return the names of the columns, or none while the file cannot be read."""
        with suppress(InputError):
            return list(self.table)
        return []

    def by_column(self, values: Any) -> dict[str, Any]:
        """Turn a sequence with a value for each column into a dict by column name, without the blank values."""
        return {name: value for name, value in zip(self.table, values, strict=False) if value not in (None, "")}

    def has_same_columns(self, other: "DataFile") -> bool:
        """Tell whether both are the same file, split into the same columns. The columns' names may differ."""
        return (self.file, self.separator, self.sheet) == (other.file, other.separator, other.sheet)

    def renamed_columns(self, earlier: "DataFile") -> dict[str, str]:
        """Map the name of each earlier column to its name now. A column that is gone has no entry."""
        old, new = earlier.column_names(), self.column_names()
        if len(old) == len(new) and self.has_same_columns(earlier):
            return dict(zip(old, new, strict=True))
        return {name: name for name in old if name in new}

    def control_value(self, option: str, value: Any) -> Any:
        """Convert a value of a `read_table` option to the value of the control that stands for that option.

        For example, separator=";" becomes "semicolon". Codes for missing values are added to the current codes. An
        option that is given by column, as a dict, changes only the columns that it names.
        """
        if option in MENUS:
            return next(text for text, meaning in MENUS[option].items() if meaning == value)
        if option == "skip":
            return ",".join(number_runs(value)) or "none"
        current = getattr(self, control_name(option))
        if option == "missing":
            return "; ".join([*_parse_missing_codes(current), *value])
        if option == "missing_in":
            value = {column: "; ".join(codes) or "none" for column, codes in value.items()}
        cells = self.by_column(current) | value
        # In a Row, None marks a cell that keeps its default. The URL then lists only the other cells.
        return *(cells.get(column) or None for column in self.table), REST_UNCHANGED

    def query_for(self, options: ReadKeywords) -> dict[str, str]:
        """Return the URL parameters that set these options of `read_table`, to answer a question in `report`."""
        return {
            control_name(option): self.controls[control_name(option)].write(self.control_value(option, value))
            for option, value in options.items()
        }

    def script(self, **extra: Any) -> str:
        """Return the Python expression that reads the file, with any `extra` options of `read_table`."""
        options = {
            each.name: value
            for each in fields(ReadOptions)
            if (value := getattr(self.options, each.name)) != each.default
        }
        if "skip" in options:
            options["skip"] = sorted(options["skip"])
        if "missing" in options:
            options["missing"] = list(options["missing"])
        # These options go by column name instead of position. A user who saves a DataFrame for the script with `to_csv`
        # gets its index as an extra first column, which would shift the positions.
        for name in "kinds", "missing_in":
            if name in options and self.upload:
                options[name] = self.by_column(options[name])
        arguments = repr(self.upload.name if self.upload else ""), keyword_arguments(options | extra)
        return f"bv.read_table({', '.join(filter(None, arguments))})"
