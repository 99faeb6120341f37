"""The methods through which hosts/addresses.py reaches a data source."""

from typing import Any, Self

from bayesviz.kit.columns import named_columns, with_first_guesses
from bayesviz.kit.data_source import data_of
from bayesviz.kit.settings import Settings


class Tabular(Settings):
    def naming(self, file: str) -> dict[str, str]:
        return {"data": "file", "file": data_of(self).file.file or file}

    def with_first_columns(self) -> Self:
        return with_first_guesses(self)

    @property
    def reading(self) -> Any:
        return data_of(self).file.options

    def uploaded(self) -> Any:
        return data_of(self).file.table

    def report(self) -> Any:
        return data_of(self).file.report

    def named_columns(self) -> Any:
        return named_columns(self)
