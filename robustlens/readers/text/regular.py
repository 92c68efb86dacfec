"""The quick way through delimited text: blocks in which every line has all its cells, and plain numbers."""

import csv
import warnings
from collections import deque
from collections.abc import Hashable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from io import BytesIO
from itertools import islice
from mmap import ACCESS_READ, mmap
from pathlib import Path
from typing import IO, AnyStr, NamedTuple, TextIO

import numpy as np
import pandas as pd

from algorithms.numerics.arrays import Array
from algorithms.numerics.blocks import THREADS, blockwise
from robustlens.data.table import text_array
from robustlens.data.typed import BETWEEN, LONG_NUMBER
from robustlens.readers.text.builder import Parsed, TableBuilder
from robustlens.readers.text.cells import USUAL_MARKERS

BLOCK_LETTERS = 1 << 22
MOST_LINES_IN_A_CELL = 1000
# A data frame costs time for every column, so wider rows are quicker cell by cell.
WIDEST_FRAME = 1500
# Up to this size a file is read within a second, and so needs no progress.
MOST_BYTES_AT_ONCE = 1 << 27
# A column of mixed kinds only sends its lines the slow way.
warnings.filterwarnings("ignore", category=pd.errors.DtypeWarning)


class Census(NamedTuple):
    line_ends: int
    separators: int
    quotes: int
    nulls: int
    lone_returns: int


def blocks(file: IO[AnyStr], quote: AnyStr) -> Iterator[AnyStr]:
    """Whole lines, and never cut inside a quoted cell."""
    while text := file.read(BLOCK_LETTERS) + file.readline():
        if quote in text and text.count(quote) % 2:
            for line in islice(file, MOST_LINES_IN_A_CELL):
                text += line
                if line.count(quote) % 2:
                    break
        yield text


def is_plain_utf8(file: TextIO) -> bool:
    """Whether its bytes can be used as they are. They are not cut into lines at a lone CR, as text is."""
    return file.encoding == "utf-8-sig" and file.newlines in ("\n", "\r\n")


def _utf8_blocks(file: TextIO, lines_read: int) -> Iterator[bytes]:
    if not is_plain_utf8(file):
        return map(str.encode, blocks(file, '"'))
    file.buffer.seek(0)
    for _ in range(lines_read):
        file.buffer.readline()
    return blocks(file.buffer, b'"')


def parsed_blocks(
    file: TextIO, lines_read: int, builder: TableBuilder, separator: str
) -> Iterator[tuple[bytes, Parsed | None]]:
    """Each block, in order, with its cells if it is regular. A few are parsed ahead, on every core."""
    ahead: deque[tuple[bytes, Future[Parsed | None]]] = deque()
    with ThreadPoolExecutor(THREADS) as pool:
        for data in _utf8_blocks(file, lines_read):
            ahead.append((data, pool.submit(_parse, data, 0, builder, separator, BytesIO(data), 0)))
            if len(ahead) > THREADS:
                data, future = ahead.popleft()
                yield data, future.result()
        yield from ((data, future.result()) for data, future in ahead)


def parsed_rest(path: Path, skipped: int, builder: TableBuilder, separator: str) -> Parsed | None:
    """All the lines of a plain UTF-8 file after the first ones. Given a path, pandas is at its fastest."""
    with path.open("rb") as file, mmap(file.fileno(), 0, access=ACCESS_READ) as data:
        for _ in range(skipped):
            data.readline()
        return _parse(data, data.tell(), builder, separator, str(path), skipped)


def _parse(
    data: bytes | mmap, start: int, builder: TableBuilder, separator: str, source: str | BytesIO, skipped: int
) -> Parsed | None:
    """`data` from `start` on are the bytes that `source` holds after its `skipped` lines."""
    plain = np.setdiff1d(builder.numeric, builder.textual)
    if not _suits_pandas(builder, plain, separator):
        return None
    census = _census(data, start, separator)
    if census.nulls or census.lone_returns:
        return None
    lines = census.line_ends + (data[-1:] != b"\n")
    skips_spaces = census.quotes > 0 and separator != "\t"
    frame = _frame(source, skipped, builder, plain, separator, skips_spaces)
    if frame is None or frame.shape != (lines, builder.width):
        return None
    few = _convert_watched(frame, builder, plain)
    if not _has_planned_kinds(frame, plain, builder.textual):
        return None
    texts = frame.take(builder.textual, axis=1).to_numpy(dtype=object)
    # pandas refuses a line that is too long, but pads one that is too short. The total gives that away.
    quoted = "".join(map(str, texts.flat)).count(separator) if census.quotes else 0
    values = frame.take(plain, axis=1).to_numpy(dtype=float)  # no copy, if they are neighbours
    if _has_odd_values(values) or census.separators - quoted != lines * (builder.width - 1):
        return None
    few |= _long_numbers(frame, plain, values)
    typed = None
    if builder.spellings.wants_all(lines):
        typed = _typed_lines(data[start:].decode(), builder.numeric, builder.width, separator, quoted)
    numbers = values
    if len(plain) < len(builder.numeric):
        numbers = np.empty((lines, len(builder.numeric)))
        numbers[:, np.searchsorted(builder.numeric, plain)] = values
    by_place = {int(np.searchsorted(builder.numeric, column)): cells for column, cells in few.items()}
    return Parsed(numbers, texts, lines, typed, by_place)


def _suits_pandas(builder: TableBuilder, plain: Array, separator: str) -> bool:
    if separator == " " or builder.width > WIDEST_FRAME or not len(plain) or builder.signs.values:
        return False
    comma = builder.reader.comma[plain]
    return not comma.any() or (separator != "," and bool(comma.all()))


def _frame(
    source: str | BytesIO,
    skipped: int,
    builder: TableBuilder,
    plain: Array,
    separator: str,
    skips_spaces: bool,
) -> pd.DataFrame | None:
    # Naming a type slows pandas by a third, so in a whole file it is left to see that words are text.
    named = np.intersect1d(builder.numeric, builder.textual) if skipped else builder.textual
    kinds: dict[Hashable, type] = dict.fromkeys(named.tolist(), str)
    kinds.update(dict.fromkeys(_watched(builder, plain), object))
    try:
        return pd.read_csv(
            source,
            skiprows=skipped,
            compression=None,
            sep=separator,
            header=None,
            decimal="," if builder.reader.comma[plain[0]] else ".",
            dtype=kinds or None,
            na_values=dict.fromkeys(plain.tolist(), USUAL_MARKERS),
            keep_default_na=False,
            skipinitialspace=skips_spaces,
            low_memory=isinstance(source, str),
        )
    except ValueError:
        return None


def _watched(builder: TableBuilder, plain: Array) -> list[int]:
    """The plain columns whose text is kept even in a large table."""
    return list(map(int, np.intersect1d(builder.numeric[builder.spellings.watched], plain)))


def _convert_watched(frame: pd.DataFrame, builder: TableBuilder, plain: Array) -> dict[int, Array]:
    """Turn them into numbers, and return their text. One with a cell that is no plain number stays text."""
    texts = {}
    for column in _watched(builder, plain):
        codes, distinct = pd.factorize(frame[column].to_numpy())  # a gap has the code -1
        cells = distinct.tolist()
        if builder.reader.comma[column]:
            cells = [cell.replace(".", "_").replace(",", ".") for cell in cells]
        values = np.asarray(pd.to_numeric(text_array(cells), errors="coerce"), dtype=float)
        if not np.isnan(values).any():
            frame[column] = np.append(values, np.nan)[codes]
            texts[column] = np.append(distinct, text_array([""]))[codes]
    return texts


def _has_planned_kinds(frame: pd.DataFrame, plain: Array, textual: Array) -> bool:
    kinds = frame.dtypes.array
    are_numbers = all(kind.kind in "if" for kind in kinds[plain])
    return are_numbers and all(isinstance(kind, pd.StringDtype) for kind in kinds[textual])


def _has_odd_values(values: Array) -> bool:
    """An infinity, or a row without a number."""
    if np.isfinite(values).all():
        return False
    return bool(np.isinf(values).any() or np.isnan(values).all(axis=1).any())


def _long_numbers(frame: pd.DataFrame, plain: Array, values: Array) -> dict[int, Array]:
    """The digits of whole numbers that are too long for a float, by column."""
    whole = np.array([kind.kind == "i" for kind in frame.dtypes.array[plain]])
    if not whole.any():
        return {}
    texts = {}
    for place in np.flatnonzero(whole & (values.max(axis=0) >= LONG_NUMBER)):
        column = int(plain[place])
        digits = text_array(list(map(str, frame[column].tolist())))
        texts[column] = np.where(values[:, place] >= LONG_NUMBER, digits, "")
    return texts


def _typed_lines(text: str, columns: Array, width: int, separator: str, quoted: int) -> list[str]:
    """The cells of these columns in each line, as `TypedCells` holds them. `quoted` separators are text."""
    text = text.removesuffix("\n")
    places = columns.tolist()
    before = places[0]
    after = width - 1 - places[-1]
    if not quoted and before + len(places) + after == width:  # neighbours, which need no splitting
        lines = text.replace(separator, BETWEEN).split("\n")
        if before:
            lines = [line.split(BETWEEN, before)[-1] for line in lines]
        if after:
            lines = [line.rsplit(BETWEEN, after)[0] for line in lines]
        if '"' not in "".join(lines):
            return lines
    rows = csv.reader(text.split("\n"), delimiter=separator, skipinitialspace=separator != "\t")
    return [BETWEEN.join([cells[place] for place in places]) for cells in rows]


def _census(data: bytes | mmap, start: int, separator: str) -> Census:
    """All in one pass through memory, and many times as fast as bytes.count."""

    def count(piece: slice) -> list[int]:
        begin = start + piece.start
        end = start + piece.stop
        codes = np.frombuffer(data, np.uint8, end - begin, begin)

        def places(letter: str) -> Array:
            return codes == ord(letter) if data.find(letter.encode(), begin, end) >= 0 else np.zeros(0, bool)

        after_returns = begin + 1 + np.flatnonzero(places("\r"))
        following = np.frombuffer(data, np.uint8).take(after_returns, mode="clip")
        counts = (int(np.count_nonzero(places(letter))) for letter in ("\n", separator, '"', "\0"))
        return [*counts, int(np.count_nonzero(following != ord("\n")))]

    return Census(*map(sum, zip(*blockwise(count, len(data) - start, 1, least=1 << 20), strict=True)))
