"""The size of the largest file and table that the reader accepts."""

MAX_BYTES = 20 * 2**20
MAX_ROWS = 100_000
MAX_COLUMNS = 500
MAX_CELLS = MAX_BYTES // 2  # A CSV file needs at least two bytes for each cell.
