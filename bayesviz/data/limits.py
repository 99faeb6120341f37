"""The size of the largest file and table that can be read as data."""

from bayesviz.language.messages import say

MAX_BYTES = 20 * 2**20
MAX_ROWS = 100_000
MAX_COLUMNS = 500
MAX_CELLS = MAX_BYTES // 2  # A CSV file needs at least two bytes for each cell.
FILE_TOO_LARGE = say("The file is over the limit of 20 MB.")
TOO_MANY_ROWS = say("The table has more than {most:,} rows, which is the limit.", most=MAX_ROWS)
