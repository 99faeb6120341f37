"""Splitting messages, such as emails, into words in any writing system, and counting the words in a sparse matrix."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex
from scipy import sparse

from bayesviz.arrays import Array
from bayesviz.errors import InputError, InputTypeError
from bayesviz.estimator import Estimator, check_fitted
from bayesviz.language.messages import plural, quoted, say
from bayesviz.progress import checkpoint
from bayesviz.results import short_repr, summary_repr

MESSAGES_PER_CHUNK = 2_000
# These writing systems put no spaces between words.
_NO_SPACES = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
# A letter or digit, followed by letters, digits and accents. In a set, -- leaves characters out.
_LETTERS = rf"[[\p{{L}}\p{{N}}]--[{_NO_SPACES}]][[\p{{L}}\p{{M}}\p{{N}}]--[{_NO_SPACES}]]*"
# The first group is a run of a script without spaces. The second is a word, a currency sign or an emoji.
_TOKEN = regex.compile(rf"([{_NO_SPACES}]+)|({_LETTERS}(?:'{_LETTERS})*|[\p{{Sc}}\p{{Emoji_Presentation}}])", regex.V1)
# On ASCII text, this pattern finds the same tokens several times as fast.
_ASCII_TOKEN = re.compile(r"[a-z0-9]+(?:'[a-z0-9]+)*|\$")
_EQUIVALENT_CHARACTERS = str.maketrans("’ё", "'е")  # Russians mostly write ё without its dots.
_COMBINING_MARK = regex.compile(r"[\p{M}\p{GCB=Extend}\p{GCB=SpacingMark}]")


def normalise_text(text: str) -> str:
    """Return a form of the text that ignores letter case, character width and the like."""
    return unicodedata.normalize("NFKC", text).casefold().translate(_EQUIVALENT_CHARACTERS)


def tokenise(text: str) -> list[str]:
    """Split a text into lower-case words, currency signs and emoji.

    Parameters
    ----------
    text : str
        The text. The Russian ё is read as е.

    Returns
    -------
    list of str
        The tokens in order. A script without spaces, such as Chinese, gives overlapping pairs of characters.

    Examples
    --------
    >>> import bayesviz as bv
    >>> bv.tokenise("Don't miss $100!")
    ["don't", 'miss', '$', '100']
    >>> bv.tokenise("明天见")
    ['明天', '天见']
    """
    if not isinstance(text, str):
        raise InputTypeError(say("Give one text, not {text}.", text=quoted(text)))
    if text.isascii():
        return _ASCII_TOKEN.findall(text.lower())
    tokens: list[str] = []
    for unspaced, word in _TOKEN.findall(normalise_text(text)):
        if word:
            tokens.append(word)
        else:
            # \X matches a letter together with its combining marks, such as Thai vowels.
            letters = regex.findall(r"\X", unspaced) if _COMBINING_MARK.search(unspaced) else unspaced
            tokens += [first + second for first, second in pairwise(letters)] or [unspaced]
    return tokens


def _validate_texts(messages: Iterable[str]) -> Iterator[str]:
    if not isinstance(messages, Iterable):
        raise InputTypeError(say("{what} must be a list, not {text}.", what="messages", text=quoted(messages)))
    if getattr(messages, "ndim", 1) != 1:
        raise InputError(say("The messages must be a list or one column of texts, not a table."))
    for number, text in enumerate([messages] if isinstance(messages, str) else messages, 1):
        if not isinstance(text, str):
            raise InputTypeError(say("Message {number} is {value}, not a text.", number=number, value=quoted(text)))
        yield text


def _index_tokens(messages: Iterable[str]) -> tuple[Any, Array, Array]:
    """Return the distinct words, each token's index among them, and the offset of each message's first token.

    For the messages "win cash" and "win", that is ["win", "cash"], [0, 1, 0] and [0, 2, 3]. The words are in the order
    of their first use, and the offsets end with the number of tokens.

    PyArrow holds a million words in a few megabytes. Sorting finds the distinct ones in far less memory than hashing.
    """
    remaining = _validate_texts(messages)
    chunks = []
    lengths = [0]
    while chunk := list(map(tokenise, islice(remaining, MESSAGES_PER_CHUNK))):
        chunks.append(pa.array(chain.from_iterable(chunk), pa.string()))
        lengths += map(len, chunk)
        checkpoint(plural("Reading the words: {n:,} message", "Reading the words: {n:,} messages", len(lengths) - 1))
    tokens = pa.chunked_array(chunks, pa.string()).combine_chunks()
    # Number each token by its word's place in sorted order, so that equal tokens get the same rank.
    ranks = pc.rank(tokens, tiebreaker="dense").to_numpy().astype(np.int32) - 1
    # For each rank, find the position of the first token that has it.
    first_uses = np.full(ranks.max(initial=-1) + 1, len(ranks), np.int32)
    np.minimum.at(first_uses, ranks, np.arange(len(ranks), dtype=np.int32))
    # Number the words again in the order of those first uses, by counting the first uses up to each.
    is_first = np.zeros(len(ranks), bool)
    is_first[first_uses] = True
    index_by_rank = is_first.cumsum(dtype=np.int32)[first_uses] - 1
    return tokens.filter(pa.array(is_first)), index_by_rank[ranks], np.cumsum(lengths)


def _count_matrix(columns: Array, starts: Array, n_words: int) -> sparse.csr_array:
    """Return the counts, with a row for each message. `columns` has each token's column, or −1 to drop the token.

    `starts` has the offset of each message's first token, and then the number of tokens.
    """
    known = columns >= 0
    # Each offset becomes the number of known tokens before it, since the unknown ones are dropped.
    starts = np.r_[0, known.cumsum()][starts].astype(np.int32)
    # Every token enters a 1 in its message's row, and the entries of a repeated word are then added up.
    counts = sparse.csr_array((np.ones(starts[-1], np.int32), columns[known], starts), (len(starts) - 1, n_words))
    counts.sum_duplicates()
    return counts


class WordList(Sequence[str]):
    """A read-only list of words, stored compactly in an Arrow array."""

    def __init__(self, words: Any) -> None:
        self.array = words

    def __len__(self) -> int:
        return len(self.array)

    def __getitem__(self, position: Any) -> Any:
        return self.array[position].to_pylist() if isinstance(position, slice) else self.array[position].as_py()

    def __repr__(self) -> str:
        return short_repr(self)


class Vocabulary(Estimator):
    """The words of some training messages, by which any message can be turned into counts.

    Parameters
    ----------
    messages : iterable of str, optional
        The training messages. Without them, the vocabulary is a step for a pipeline, and learns its words in `fit`.

    Attributes
    ----------
    words : sequence of str
        The distinct words that `tokenise` finds, in the order of their first use. `words_` is the same sequence.

    Examples
    --------
    >>> import bayesviz as bv
    >>> vocabulary = bv.Vocabulary(["Win cash", "Win a prize"])
    >>> list(vocabulary.words)
    ['win', 'cash', 'a', 'prize']
    >>> vocabulary.count(["Cash, cash and a car"]).toarray().tolist()
    [[0, 2, 1, 0]]
    """

    def __init__(self, messages: Iterable[str] | None = None) -> None:
        if messages is not None:
            self.fit(messages)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {}  # The messages are training data, which scikit-learn's `clone` must not copy.

    def __repr__(self) -> str:
        return summary_repr(self, words=len(self.words)) if hasattr(self, "words_") else super().__repr__()

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    @property
    def words(self) -> WordList:
        check_fitted(self)
        return self.words_

    def fit(self, X: Iterable[str], y: Any = None) -> Self:
        """Learn the words of the messages `X`, and return the vocabulary. `y` is ignored."""
        with self._fitting():
            self.words_ = WordList(_index_tokens(X)[0])
        return self

    def fit_transform(self, X: Iterable[str], y: Any = None) -> sparse.csr_array:
        """Learn the words of the messages `X` and return their counts, reading each message only once."""
        with self._fitting():
            words, indices, starts = _index_tokens(X)
            self.words_ = WordList(words)
        return _count_matrix(indices, starts, len(words))

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return the word of each column of the counts. `input_features` is ignored."""
        return np.array(self.words[:], dtype=object)

    def _find_columns(self, words: Any) -> Array:
        """Return the column of each of these distinct words, or −1 for an unknown word."""
        # Looking up the vocabulary's words among these few, and not the reverse, avoids hashing the whole vocabulary.
        indices = pc.index_in(self.words.array, words).fill_null(-1).to_numpy()
        # `indices` maps columns to positions in `words`, so it is inverted.
        columns = np.full(len(words), -1, np.int32)
        columns[indices[indices >= 0]] = np.flatnonzero(indices >= 0)
        return columns

    def columns_of(self, words: Iterable[str]) -> dict[str, int]:
        """Return the column of each of these words, leaving out the words that are not in the vocabulary."""
        distinct = list(dict.fromkeys(_validate_texts(words)))
        columns = self._find_columns(pa.array(distinct, pa.string())).tolist()
        return {word: column for word, column in zip(distinct, columns, strict=True) if column >= 0}

    def count(self, messages: Iterable[str]) -> sparse.csr_array:
        """Count the words of each message, ignoring words that are not in the vocabulary.

        Parameters
        ----------
        messages : iterable of str
            The messages.

        Returns
        -------
        scipy.sparse.csr_array of shape (n_messages, n_words)
            How often each message uses each of `words`.
        """
        words, indices, starts = _index_tokens(messages)
        return _count_matrix(self._find_columns(words)[indices], starts, len(self.words))

    transform = count
