"""Turns the table that a notebook passes as `data` into an upload that lessons can read."""

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any, Self

import pandas as pd
from pandas.api.types import is_bool_dtype, is_numeric_dtype

from bayesviz.data.limits import MAX_COLUMNS, MAX_ROWS
from bayesviz.data.upload import Upload
from bayesviz.engine.course import Course
from bayesviz.engine.link import Link
from bayesviz.engine.urls import join_url
from bayesviz.errors import InputError
from bayesviz.hosts.link_arguments import (
    by_fingerprint,
    check_files,
    lecture_or_link,
    link_with_uploads,
    read_up_to_limit,
)
from bayesviz.kit.cells import write_cells
from bayesviz.kit.data_source import source_of
from bayesviz.kit.settings import Query, Uploads
from bayesviz.language.messages import quoted, say, sentences

DATA_ARGUMENT = "data=…"  # Error messages use this to tell the user how to pass a table.
# A DataFrame is written as CSV, and read back with these options so that the table reader guesses nothing.
CSV_OPTIONS = {
    "encoding": "utf-8",
    "decimal": "point",
    "header": "yes",
    "separator": "comma",
    "skip": "none",
    "verbatim": "1",  # Text is kept as it is written.
}


@dataclass(frozen=True)
class NotebookTable:
    """A notebook's table as an upload, with the options for reading it. Both are empty if no table was given."""

    uploads: dict[str, Upload] = field(default_factory=dict)
    read_options: Query = field(default_factory=dict)

    @classmethod
    def of(cls, data: Any) -> Self:
        if data is None:
            return cls()
        if isinstance(data, str | PathLike):
            return cls(by_fingerprint(Upload(Path(data).name, read_up_to_limit(Path(data)))))
        table = _as_table(data)
        content = table.to_csv(index=False, lineterminator="\n").encode(errors="replace")
        kinds = tuple(
            "number" if is_numeric_dtype(each) and not is_bool_dtype(each) else "text" for each in table.dtypes
        )
        return cls(by_fingerprint(Upload("data.csv", content)), CSV_OPTIONS | {"types": write_cells((kinds,))})

    def link(self, course: Course, argument: str, other_uploads: Uploads | None = None) -> Link:
        """Parse a lesson's URL and apply it to the table. Raise InputError for any value that cannot be applied.

        The link may instead name one of the `other_uploads`, which were made in the lesson itself.
        """
        if not isinstance(argument, str):
            raise InputError(say("Give a link as text, such as “boundaries?k=5”, and a table as data=…"))
        if not isinstance(text := lecture_or_link(course, argument), str):
            raise InputError(say("That is a whole lecture. Give the link of one scene, such as “lecture?slide=2”."))
        lesson, query = course.parse_link(text)
        if query.get("data", "file") != "file" or "file" in query:  # The link names its own data.
            link = Link.read(lesson, query, {**self.uploads, **(other_uploads or {})}).with_guesses()
            check_files(link, self.uploads, DATA_ARGUMENT)
        else:
            link = link_with_uploads(course, text, self.uploads, self.read_options, DATA_ARGUMENT)
        if link.notices:  # Each says why a value was not applied.
            raise InputError(sentences(*link.notices.values()))
        return link

    def text(self, link: Link, extra: dict[str, str]) -> str:
        """Write the link as text, with some `extra` values.

        If there is a table, the text includes `data=` even where that has its default value. Otherwise the method
        `link` would switch to the table when it reads the text back.
        """
        chosen = {"data": link.settings.value_of("data")} if self.uploads and source_of(link.settings) else {}
        return join_url(link.lesson.slug, chosen | link.query | extra)


def _as_table(data: Any) -> pd.DataFrame:
    try:
        table = pd.DataFrame(data).infer_objects()
    except (TypeError, ValueError):
        raise InputError(
            say("The data must be a DataFrame or the path of a table, not {kind}.", kind=quoted(type(data).__name__))
        ) from None
    if table.shape[1] == 1 and isinstance(table.index, pd.DatetimeIndex | pd.PeriodIndex):  # It is a time series.
        table = table.reset_index(names=table.index.name or "date", allow_duplicates=True)
    if table.empty or len(table) > MAX_ROWS or table.shape[1] > MAX_COLUMNS:
        raise InputError(
            say(
                "A table takes from 1 to {rows:,} rows and up to {columns} columns, and this one is "
                "{height:,} × {width:,}.",
                rows=MAX_ROWS,
                columns=MAX_COLUMNS,
                height=len(table),
                width=table.shape[1],
            )
        )
    names = [" ".join(map(str, name)) if isinstance(name, tuple) else str(name) for name in table.columns]
    return table.set_axis(names, axis="columns")
