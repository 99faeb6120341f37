"""The options for reading a file, and the checks on their values."""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bayesviz.errors import InputError
from bayesviz.language.messages import quoted, say

KINDS = ("number", "text", "caseless")  # the types of columns; in "caseless" text, “m” and “M” are one value
Rows = Iterator[list[str]]
MissingCodes = Collection[str | float]  # values, such as -999, that mean “missing”
ReadKeywords = dict[str, Any]  # keyword arguments of `read_table`


def _is_flat_list(values: object) -> bool:
    if isinstance(values, str) or not isinstance(values, Collection):
        return False
    return all(isinstance(each, Hashable) for each in values)


@dataclass(frozen=True)
class ReadOptions:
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
