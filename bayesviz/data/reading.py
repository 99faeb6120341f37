"""The limits on a file, the options for reading it, and the report of what the reader decided or needs to ask."""

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from bayesviz.errors import InputError
from bayesviz.language.messages import joined, listed, plural, quoted, say, sentences

MAX_BYTES = 20 * 2**20
MAX_ROWS = 100_000
MAX_COLUMNS = 500
MAX_CELLS = MAX_BYTES // 2  # A CSV file needs at least two bytes for each cell.
KINDS = ("number", "text", "caseless")
Rows = Iterator[list[str]]
MissingCodes = Collection[str | float]  # values that mean missing
Options = dict[str, Any]  # some keyword arguments of `read_table`


def _is_flat_list(values: object) -> bool:
    if isinstance(values, str) or not isinstance(values, Collection):
        return False
    return all(isinstance(each, Hashable) for each in values)


@dataclass(frozen=True)
class Reading:
    """The options of `read_table`, which explains each. The reader detects what is left as None or empty."""

    encoding: str | None = None
    decimal: str | None = None
    header: bool | None = None
    separator: str | None = None
    sheet: int | str | None = None
    skip: Collection[int] | None = None
    names: Sequence[str | None] = ()
    kinds: Sequence[str | None] | Mapping[str, str] = ()
    verbatim: bool = False
    missing: MissingCodes = ()
    missing_in: Sequence[MissingCodes | None] | Mapping[str, MissingCodes] = ()
    dayfirst: bool | None = None

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise InputError(say("The decimal mark is a point or a comma, not {text}.", text=quoted(self.decimal)))
        if not (self.header is None or isinstance(self.header, bool)):
            raise InputError(say("The header is True, False or None, not {text}.", text=quoted(self.header)))
        is_valid_separator = (
            isinstance(self.separator, str) and len(self.separator) == 1 and self.separator not in "\"'\\\r\n"
        )
        if self.separator is not None and not is_valid_separator:
            raise InputError(
                say("The separator is one character, such as a comma, not {text}.", text=quoted(self.separator))
            )
        if self.skip is not None and not _is_flat_list(self.skip):
            raise InputError(say("Give the rows to skip as a list of their numbers, counting from 1."))
        if isinstance(self.names, Mapping) or not _is_flat_list(self.names) or not _is_flat_list(self.kinds):
            raise InputError(say("Give the names, and the kinds, as a list with one for each column."))
        codes_by_column = self.missing_in.values() if isinstance(self.missing_in, Mapping) else self.missing_in
        if not (
            isinstance(codes_by_column, Collection)
            and all(_is_flat_list(each) for each in codes_by_column if each is not None)
            and _is_flat_list(self.missing)
        ):
            raise InputError(say("Give the codes for missing values as a list, such as [-99.99, 'unknown']."))
        for kind in self.kinds.values() if isinstance(self.kinds, Mapping) else self.kinds:
            if kind and kind not in KINDS:
                raise InputError(say("A kind is “number”, “text” or “caseless”, not {text}.", text=quoted(kind)))


@dataclass(frozen=True)
class Question:
    """A question to the user about a file that can be read in two ways."""

    text: str
    yes: Options  # the options that answer yes
    no: Options  # the options that answer no
    columns: tuple[str, ...] = ()  # the columns in question, or empty if it concerns the whole file

    def with_options(self, format_options: Callable[[Options], str]) -> str:
        """Return the question, followed by the options for each answer as `format_options` writes them."""
        yes, no = format_options(self.yes), format_options(self.no)
        return say("{question} For yes, add {yes}; for no, add {no}.", question=self.text, yes=yes, no=no)


class AmbiguousError(InputError):
    """Raised when no table can be built until the user has answered a question."""

    def __init__(self, question: Question) -> None:
        super().__init__(say("A question on the file must be answered first."))
        self.question = question


@dataclass
class Report:
    """What the reader decided, and what it needs to ask.

    `warnings` quote no cell of the file, so they may be shared along with a figure. `questions` and `remarks` do.
    """

    warnings: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    encoding: str = ""
    separator: str = ""  # empty for a workbook or an ARFF file
    sheet: str = ""
    header: bool = True
    has_row_names: bool = False  # whether the first column only names the rows
    declared_kinds: list[str] = field(default_factory=list)  # the kinds of the columns, if the file states them
    skipped: dict[int, str] = field(default_factory=dict)  # the reason for skipping each row, by row number
    # These rows are kept, but may not be data. Each row number comes with the text that the question quotes.
    doubtful_rows: dict[int, str] = field(default_factory=dict)
    width_error: str = ""  # the error message for the first row with the wrong number of cells

    def add_row_notes(self) -> None:
        """Add a note for each reason why rows were left out, and one question on all the doubtful rows."""
        for why in dict.fromkeys(self.skipped.values()):
            rows = describe_rows([number for number, reason in self.skipped.items() if reason == why])
            self.warnings.append(say("Skipped {rows}: {why}.", rows=rows, why=why))
        if self.doubtful_rows:
            fields = {
                "rows": describe_rows(self.doubtful_rows),
                "cells": listed(map(quoted, self.doubtful_rows.values()), 4),
            }
            text = say("The table may include a total or a remark, in {rows}: {cells}. Leave that out?", **fields)
            yes, no = {"skip": sorted(self.skipped | self.doubtful_rows)}, {"skip": sorted(self.skipped)}
            if self.width_error:
                text = sentences(self.width_error, say("Leave out {rows}?", rows=fields["rows"]))
                raise AmbiguousError(Question(text, yes, no))
            self.questions.insert(0, Question(text, yes, no))


def spans(numbers: Collection[int]) -> list[str]:
    """Return the runs of consecutive numbers, as in ["1-3", "7"]."""
    present = set(numbers)
    firsts, lasts = (
        sorted(n for n in present if n - 1 not in present),
        sorted(n for n in present if n + 1 not in present),
    )
    return [f"{first}-{last}" if first < last else str(first) for first, last in zip(firsts, lasts, strict=True)]


def describe_rows(numbers: Collection[int]) -> str:
    """Return a phrase such as “rows 1–3, 7”, for use inside a message."""
    runs = spans(numbers)
    if len(runs) > 4:
        return plural(
            "{n:,} row, from row {first} on", "{n:,} rows, from row {first} on", len(numbers), first=min(numbers)
        )
    ranges = joined(run.replace("-", "–") for run in runs)
    return say("rows {numbers}", numbers=ranges) if len(numbers) > 1 else say("row {number}", number=ranges)
