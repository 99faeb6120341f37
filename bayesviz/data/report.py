"""The report of what the table reader decided about a file, and the questions that it needs to ask."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from bayesviz.data.options import ReadKeywords
from bayesviz.errors import InputError
from bayesviz.language.messages import joined, listed, plural, quoted, say, sentences


@dataclass(frozen=True)
class Question:
    """A question to the user about a file that can be read in two ways.

    `yes` and `no` are the options of `read_table` for each answer. `columns` is empty for a question on the whole file.
    """

    text: str
    yes: ReadKeywords
    no: ReadKeywords
    columns: tuple[str, ...] = ()

    def with_options(self, format_options: Callable[[ReadKeywords], str]) -> str:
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

    `warnings` quote no cell of the file, so they may be shared along with a figure. `questions` and `remarks` may
    quote cells.
    """

    warnings: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    encoding: str = ""
    separator: str = ""  # A workbook or an ARFF file has no separator.
    sheet: str = ""
    header: bool = True
    has_row_names: bool = False  # whether the first column only names the rows
    declared_kinds: list[str] = field(default_factory=list)  # each column's type, if an ARFF file states it
    skipped: dict[int, str] = field(default_factory=dict)  # the reason for skipping each row, by row number
    # the rows that are kept but may not be data: the text to quote from each, by row number
    doubtful_rows: dict[int, str] = field(default_factory=dict)
    width_error: str = ""  # the error message for the first row with the wrong number of cells

    def add_row_notes(self) -> None:
        """Add a warning for each reason why rows were left out, and one question on all the doubtful rows."""
        for why in dict.fromkeys(self.skipped.values()):
            rows = describe_rows([number for number, reason in self.skipped.items() if reason == why])
            self.warnings.append(say("Skipped {rows}: {why}.", rows=rows, why=why))
        if not self.doubtful_rows:
            return
        rows, cells = describe_rows(self.doubtful_rows), listed(map(quoted, self.doubtful_rows.values()), max_items=4)
        yes, no = {"skip": sorted(self.skipped | self.doubtful_rows)}, {"skip": sorted(self.skipped)}
        if self.width_error:
            raise AmbiguousError(Question(sentences(self.width_error, say("Leave out {rows}?", rows=rows)), yes, no))
        text = say(
            "The table may include a total or a remark, in {rows}: {cells}. Leave that out?", rows=rows, cells=cells
        )
        self.questions.insert(0, Question(text, yes, no))


def number_runs(numbers: Collection[int]) -> list[str]:
    """Return the runs of consecutive numbers, as in ["1-3", "7"]."""
    present = set(numbers)
    starts = sorted(n for n in present if n - 1 not in present)
    ends = sorted(n for n in present if n + 1 not in present)
    return [f"{start}-{end}" if start < end else str(start) for start, end in zip(starts, ends, strict=True)]


def describe_rows(numbers: Collection[int]) -> str:
    """Return a phrase such as “rows 1–3, 7”, for use inside a message."""
    runs = number_runs(numbers)
    if len(runs) > 4:
        return plural(
            "{n:,} row, from row {first} on", "{n:,} rows, from row {first} on", len(numbers), first=min(numbers)
        )
    ranges = joined(run.replace("-", "–") for run in runs)
    return say("rows {numbers}", numbers=ranges) if len(numbers) > 1 else say("row {number}", number=ranges)
