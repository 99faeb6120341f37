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
    values: pd.Series  # the distinct cells, in the order of their first appearance
    indices: Array  # the position of each row's cell in `values`
    kind: str | None = None  # "number", "text" or "caseless" (text in which m is M), if the user or the file says so
    missing: MissingCodes | None = None  # this column's own codes for a missing value, if the user gave any

    @classmethod
    def from_cells(cls, name: str, cells: pd.Series) -> Self:
        indices, values = pd.factorize(cells)
        return cls(name, pd.Series(values), indices.astype(np.min_scalar_type(len(values))))

    @property
    def counts(self) -> Array:
        """The number of rows that hold each of the `values`."""
        return np.bincount(self.indices, minlength=len(self.values))

    def cell(self, row: int) -> str:
        return self.values.iloc[self.indices[row]]

    def missing_codes(self, options: ReadOptions) -> list[str]:
        return [str(code) for code in (*options.missing, *(self.missing or ()))]

    def question(self, text: str, option: str, yes: Any, no: Any) -> Question:
        """Return a question that the user answers by setting `option` to `yes` or to `no` for this column."""
        return Question(text, {option: {self.name: yes}}, {option: {self.name: no}}, (self.name,))

    def without_last_row(self) -> Self:
        # The values are in order of first appearance, so one that only the last row holds is at the end.
        return replace(self, values=self.values[: int(self.indices[:-1].max()) + 1], indices=self.indices[:-1])
