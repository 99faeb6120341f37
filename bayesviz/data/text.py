"""From messages in any script to sparse counts of words."""

import unicodedata
from array import array
from collections.abc import Iterable

import numpy as np
import regex
from scipy import sparse

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_LETTERS = rf"[[\p{{L}}\p{{N}}]--[{_UNSPACED}]][[\p{{L}}\p{{M}}\p{{N}}]--[{_UNSPACED}]]*"
_TOKEN = regex.compile(rf"([{_UNSPACED}]+)|({_LETTERS}(?:'{_LETTERS})*|[\p{{Sc}}\p{{Emoji_Presentation}}])", regex.V1)


def tokenise(text: str) -> list[str]:
    """Words in lower case, currency signs and emoji. Scripts without spaces give overlapping pairs of characters."""
    tokens: list[str] = []
    for unspaced, word in _TOKEN.findall(unicodedata.normalize("NFKC", text).casefold().replace("’", "'")):
        if word:
            tokens.append(word)
        else:
            letters = regex.findall(r"\X", unspaced)
            tokens += ["".join(letters[i : i + 2]) for i in range(max(len(letters) - 1, 1))]
    return tokens


def _several(messages: Iterable[str]) -> Iterable[str]:
    return [messages] if isinstance(messages, str) else messages


class Vocabulary:
    """The words of the training messages. Counting drops any other word."""

    def __init__(self, messages: Iterable[str]) -> None:
        self.words = list(dict.fromkeys(word for message in _several(messages) for word in tokenise(message)))
        self.columns = {word: column for column, word in enumerate(self.words)}

    def count(self, messages: Iterable[str]) -> sparse.csr_array:
        columns, starts = array("i"), array("i", [0])
        for message in _several(messages):
            columns.extend(self.columns[word] for word in tokenise(message) if word in self.columns)
            starts.append(len(columns))
        counts = sparse.csr_array(
            (np.ones(len(columns), np.int32), np.array(columns), np.array(starts)), (len(starts) - 1, len(self.words))
        )
        counts.sum_duplicates()
        return counts
