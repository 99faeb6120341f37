"""The settings that name a visitor's file and say how to read it."""

import re
from contextlib import suppress
from dataclasses import fields
from functools import cached_property
from typing import Any

import pandas as pd

from bayesviz.data.reading import MAX_COLUMNS, MAX_ROWS, AmbiguousError, Options, Question, Reading, Report, spans
from bayesviz.data.upload import read_upload
from bayesviz.errors import InputError
from bayesviz.kit.cells import COLUMNS, Row
from bayesviz.kit.controls import Choice, Count, Switch, Text, as_options
from bayesviz.kit.scene import keyword_arguments
from bayesviz.kit.settings import Settings
from bayesviz.language.messages import plural, say, sentences

DECIMALS = {"auto": None, "point": ".", "comma": ","}
HEADERS = {"auto": None, "yes": True, "no": False}
SEPARATORS = {"auto": None, "comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "}
DAY_FIRST = {"auto": None, "yes": True, "no": False}
RESHAPING = ("file", "separator", "sheet")  # after a change of these, the columns are others


def skipped_rows(text: str) -> frozenset[int]:
    """Of text such as 1-3, 250, or “none”."""
    runs = [
        re.fullmatch(r"(\d{1,7})(?:[-–](\d{1,7}))?", run)
        for run in re.findall(r"[^\s,;]+", re.sub(r" *([-–]) *", r"\1", text))
    ]
    if text.strip().casefold() in ("none", "—", "-"):
        return frozenset()
    ends = [(int(run[1]), int(run[2] or run[1])) for run in runs if run]
    if len(ends) < len(runs) or not all(1 <= first <= last for first, last in ends):
        raise InputError(say("It must list rows by their numbers from 1, as in 1-3, 250, or say “none”."))
    if sum(last - first + 1 for first, last in ends) > MAX_ROWS:
        raise InputError(say("At most {most:,} rows can be skipped.", most=MAX_ROWS))
    return frozenset(number for first, last in ends for number in range(first, last + 1))


class Skip(Text):
    def read(self, text: str) -> str:
        skipped_rows(super().read(text))
        return text.strip()


def missing_codes(text: str) -> tuple[str, ...]:
    """Of text such as “-99.99; not known”, or “none”. A comma also parts codes, unless it is a decimal mark."""
    if text == "none":
        return ()
    return tuple(filter(None, map(str.strip, re.split(r"[;；]|(?<!\d),|,(?!\d)", text))))


def _positions(settings: Any) -> dict[str, None]:
    return {COLUMNS.name(position): None for position in range(1, MAX_COLUMNS + 1)}


class Uploaded(Settings):
    file = Text(say("The file’s fingerprint"), "", when=False, longest=12)
    encoding = Text(say("Encoding"), "", when=False, longest=20)
    decimal = Choice(say("Decimal mark"), "auto", as_options(DECIMALS), when=False)
    header = Choice(say("Header"), "auto", as_options(HEADERS), when=False)
    separator = Choice(say("Separator"), "auto", as_options(SEPARATORS), when=False)
    sheet = Count(say("Sheet"), 0, (0, 1_000), when=False)
    skip = Skip(say("Rows to skip"), "", when=False, longest=2_000)
    names = Row(say("Names of the columns"), (), fields=_positions, when=False)
    types = Row(say("Kinds of the columns"), (), fields=_positions, when=False)
    verbatim = Switch(say("Text is kept as it is written"), False, when=False)
    missing = Text(say("Codes that mean missing"), "", when=False, longest=400)
    missing_in = Row(say("Codes that mean missing in single columns"), (), fields=_positions, when=False)
    dayfirst = Choice(say("In dates, the day comes first"), "auto", as_options(DAY_FIRST), when=False)

    @cached_property
    def reading(self) -> Reading:
        return Reading(
            self.encoding or None,
            DECIMALS[self.decimal],
            HEADERS[self.header],
            SEPARATORS[self.separator],
            self.sheet or None,
            skipped_rows(self.skip) if self.skip else None,
            self.names,
            self.types,
            self.verbatim,
            missing_codes(self.missing),
            tuple(missing_codes(text) if text else None for text in self.missing_in),
            DAY_FIRST[self.dayfirst],
        )

    def questions(self) -> list[Question]:
        """What the user has still to say about their file, the most pressing first."""
        try:
            return self.report().questions if self.upload else []
        except AmbiguousError as error:
            return [error.question]
        except InputError:
            return []

    def answer(self, options: Options) -> dict[str, str]:
        """The values of the link that stand for an answer, which is given as options of `read_table`."""
        menus: dict[str, dict[str, Any]] = {"header": HEADERS, "decimal": DECIMALS, "dayfirst": DAY_FIRST}
        changes = {}
        for name, value in options.items():
            if name == "kinds":
                changes["types"] = self._with_cells("types", value)
            elif name == "missing_in":
                changes[name] = self._with_cells(name, {each: "; ".join(value[each]) or "none" for each in value})
            elif name == "skip":
                changes[name] = ",".join(spans(value)) or "none"
            elif name in menus:
                changes[name] = next(key for key, each in menus[name].items() if each == value)
            else:
                changes[name] = "; ".join([*missing_codes(getattr(self, name)), *value])
        return changes

    def _with_cells(self, control: str, cells: dict[str, str]) -> str:
        """The link's text for a setting that has a cell for each column, once these columns have these cells."""
        cells = dict(zip(self.uploaded(), getattr(self, control), strict=False)) | cells
        return self.controls[control].write((*(cells.get(column) or None for column in self.uploaded()), None))

    def _read(self) -> tuple[pd.DataFrame, Report]:
        if self.upload:
            return read_upload(self.upload, self.reading)
        if self.file:
            raise InputError(
                say(
                    "This link was made from a file, and files do not travel in links. Choose that file again. If the "
                    "link is someone else’s, you will need their copy."
                )
            )
        raise InputError(say("Choose a file, or paste cells under “Your own data” below."))

    def uploaded(self) -> pd.DataFrame:
        return self._read()[0]

    def report(self) -> Report:
        return self._read()[1]

    def file_warnings(self) -> str:
        with suppress(InputError):
            count = len(self.questions())
            unanswered = plural(
                "There is {n} open question on how to read the file.",
                "There are {n} open questions on how to read the file.",
                count,
            )
            return sentences(*self.report().warnings, unanswered if count else "") if self.upload else ""
        return ""

    def call(self, **more: Any) -> str:
        """The call that reads the upload, for scripts, with any `more` options."""
        chosen = {
            each.name: value for each in fields(Reading) if (value := getattr(self.reading, each.name)) != each.default
        }
        if "skip" in chosen:
            chosen["skip"] = sorted(chosen["skip"])
        if "missing" in chosen:
            chosen["missing"] = list(chosen["missing"])
        for option in "kinds", "missing_in":
            if option in chosen and self.upload:  # by name, so that a saved index does not shift them
                by_name = zip(self.uploaded(), chosen[option], strict=False)
                chosen[option] = {name: each for name, each in by_name if each not in (None, "")}
        chosen |= more
        name = repr(self.upload.name if self.upload else "")
        return f"bv.read_table({name}, {keyword_arguments(chosen)})" if chosen else f"bv.read_table({name})"
