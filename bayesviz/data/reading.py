"""How a file is to be read, and a report on how it was."""

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from bayesviz.errors import InputError
from bayesviz.language.messages import joined, listed, plural, quoted, say, sentences

MAX_BYTES, MAX_ROWS, MAX_COLUMNS = 20 * 2**20, 100_000, 500
MAX_CELLS = MAX_BYTES // 2  # as many as fit in a CSV file
KINDS = ("number", "text", "caseless")
Rows = Iterator[list[str]]
Codes = Collection[str | float]  # values that mean missing
Options = dict[str, Any]  # keyword arguments of `read_table`


def _is_flat_list(values: object) -> bool:
    if isinstance(values, str) or not isinstance(values, Collection):
        return False
    return all(isinstance(each, Hashable) for each in values)


@dataclass(frozen=True)
class Reading:
    """What is None or empty, the reader decides. `read_table` explains each."""

    encoding: str | None = None
    decimal: str | None = None
    header: bool | None = None
    separator: str | None = None
    sheet: int | str | None = None
    skip: Collection[int] | None = None
    names: Sequence[str | None] = ()
    kinds: Sequence[str | None] | Mapping[str, str] = ()
    verbatim: bool = False
    missing: Codes = ()
    missing_in: Sequence[Codes | None] | Mapping[str, Codes] = ()
    dayfirst: bool | None = None

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise InputError(say("The decimal mark is a point or a comma, not {text}.", text=quoted(self.decimal)))
        if not (self.header is None or isinstance(self.header, bool)):
            raise InputError(say("The header is True, False or None, not {text}.", text=quoted(self.header)))
        usable = isinstance(self.separator, str) and len(self.separator) == 1 and self.separator not in "\"'\\\r\n"
        if self.separator is not None and not usable:
            raise InputError(
                say("The separator is one character, such as a comma, not {text}.", text=quoted(self.separator))
            )
        if self.skip is not None and not _is_flat_list(self.skip):
            raise InputError(say("Give the rows to skip as a list of their numbers, counting from 1."))
        if isinstance(self.names, Mapping) or not _is_flat_list(self.names) or not _is_flat_list(self.kinds):
            raise InputError(say("Give the names, and the kinds, as a list with one for each column."))
        own = self.missing_in.values() if isinstance(self.missing_in, Mapping) else self.missing_in
        if not (
            isinstance(own, Collection)
            and all(_is_flat_list(each) for each in own if each is not None)
            and _is_flat_list(self.missing)
        ):
            raise InputError(say("Give the codes for missing values as a list, such as [-99.99, 'unknown']."))
        for kind in self.kinds.values() if isinstance(self.kinds, Mapping) else self.kinds:
            if kind and kind not in KINDS:
                raise InputError(say("A kind is “number”, “text” or “caseless”, not {text}.", text=quoted(kind)))


@dataclass(frozen=True)
class Question:
    """Asked where a file can be read in two ways. `yes` and `no` are the options that give each answer."""

    text: str
    yes: Options
    no: Options
    columns: tuple[str, ...] = ()  # those that it is about; none if it is about all

    def with_options(self, write: Callable[[Options], str]) -> str:
        yes, no = write(self.yes), write(self.no)
        return say("{question} For yes, add {yes}; for no, add {no}.", question=self.text, yes=yes, no=no)


class AmbiguousError(InputError):
    """Raised for a question that must be answered before there is any table."""

    def __init__(self, question: Question) -> None:
        super().__init__(say("A question on the file must be answered first."))
        self.question = question


@dataclass
class Report:
    """What the reader decided. `warnings` quote no cell, unlike the rest, so they can go wherever a picture goes."""

    warnings: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    encoding: str = ""
    separator: str = ""  # none for a workbook or an ARFF file
    sheet: str = ""
    header: bool = True
    row_names: bool = False  # the first column only names the rows
    declared: list[str] = field(default_factory=list)  # the kinds of the columns, if the file states them
    skipped: dict[int, str] = field(default_factory=dict)  # rows that are left out, each with the reason
    doubtful: dict[int, str] = field(default_factory=dict)  # rows that are kept but may be no data, with what to show
    misfit: str = ""  # why the first doubtful row that does not fit the columns cannot be kept

    def explain_rows(self) -> None:
        """Add a note for each reason why rows were left out, and one question on all the doubtful rows."""
        for why in dict.fromkeys(self.skipped.values()):
            rows = named_rows([number for number, reason in self.skipped.items() if reason == why])
            self.warnings.append(say("Skipped {rows}: {why}.", rows=rows, why=why))
        if self.doubtful:
            shown = {"rows": named_rows(self.doubtful), "cells": listed(map(quoted, self.doubtful.values()), 4)}
            text = say("The table may include a total or a remark, in {rows}: {cells}. Leave that out?", **shown)
            yes, no = sorted(self.skipped | self.doubtful), sorted(self.skipped)
            if self.misfit:
                text = sentences(self.misfit, say("Leave out {rows}?", rows=shown["rows"]))
                raise AmbiguousError(Question(text, {"skip": yes}, {"skip": no}))
            self.questions.insert(0, Question(text, {"skip": yes}, {"skip": no}))


def spans(numbers: Collection[int]) -> list[str]:
    """Runs of numbers, as in 1-3."""
    known = set(numbers)
    firsts, lasts = sorted(n for n in known if n - 1 not in known), sorted(n for n in known if n + 1 not in known)
    return [f"{first}-{last}" if first < last else str(first) for first, last in zip(firsts, lasts, strict=True)]


def named_rows(numbers: Collection[int]) -> str:
    """A noun phrase, to be a field of a message."""
    runs = spans(numbers)
    if len(runs) > 4:
        return plural(
            "{n:,} row, from row {first} on", "{n:,} rows, from row {first} on", len(numbers), first=min(numbers)
        )
    ranges = joined(run.replace("-", "–") for run in runs)
    return say("rows {numbers}", numbers=ranges) if len(numbers) > 1 else say("row {number}", number=ranges)
