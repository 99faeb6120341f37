"""One column of a file while its cells are still text."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from bayesviz.arrays import Array
from bayesviz.data.options import MissingCodes, ReadOptions
from bayesviz.data.report import Question

TEXT_DTYPE = pd.StringDtype("pyarrow", na_value=np.nan)


@dataclass
class TextColumn:
    """Stores each distinct cell once, so that it is also parsed only once, however many rows hold it."""

    name: str
    distinct: pd.Series  # the distinct cells, in the order of their first appearance
    row_indices: Array  # the position of each row's cell in `distinct`
    declared_kind: str | None = None  # one of `options.KINDS`, if the user or the file has said which
    declared_codes: MissingCodes | None = None  # this column's own codes for a missing value, if the user gave any

    @classmethod
    def from_cells(cls, name: str, cells: pd.Series) -> Self:
        indices, distinct = pd.factorize(cells)
        return cls(name, pd.Series(distinct), indices.astype(np.min_scalar_type(len(distinct))))

    @property
    def row_counts(self) -> Array:
        """The number of rows that hold each of the `distinct` cells."""
        return np.bincount(self.row_indices, minlength=len(self.distinct))

    def cell(self, row: int) -> str:
        return self.distinct.iloc[self.row_indices[row]]

    def missing_codes(self, options: ReadOptions) -> list[str]:
        return [str(code) for code in (*options.missing, *(self.declared_codes or ()))]

    def question(self, text: str, option: str, yes: Any, no: Any) -> Question:
        """Return a question that the user answers by setting `option` to `yes` or to `no` for this column."""
        return Question(text, {option: {self.name: yes}}, {option: {self.name: no}}, (self.name,))

    def without_last_row(self) -> Self:
        indices = self.row_indices[:-1]
        # A cell that only the last row holds appeared last, so it is at the end of `distinct`.
        return replace(self, distinct=self.distinct[: int(indices.max()) + 1], row_indices=indices)
