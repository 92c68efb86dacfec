"""The quick way through delimited text: blocks in which every line has all its cells, and plain numbers."""

import warnings
from collections import deque
from collections.abc import Iterator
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
from robustlens.readers.text.builder import TableBuilder
from robustlens.readers.text.cells import USUAL_MARKERS

BLOCK_LETTERS = 1 << 22
MOST_LINES_IN_A_CELL = 1000
# A data frame costs time for every column, so wider rows are quicker cell by cell.
WIDEST_FRAME = 1500
# Up to this size a file is read within a second, and so needs no progress.
MOST_BYTES_AT_ONCE = 1 << 27
# A column of mixed kinds only sends its lines the slow way.
warnings.filterwarnings("ignore", category=pd.errors.DtypeWarning)


class Parsed(NamedTuple):
    numbers: Array
    texts: Array
    lines: int  # counted in the bytes, and not by pandas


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
    if separator == " " or builder.width > WIDEST_FRAME:
        return None
    plain = np.setdiff1d(builder.numeric, builder.textual)
    comma = builder.reader.comma[plain]
    if not len(plain) or (comma.any() and (separator == "," or not comma.all())):
        return None
    # Naming a type slows pandas by a third, so in a whole file it is left to see that words are text.
    named = np.intersect1d(builder.numeric, builder.textual) if skipped else builder.textual
    census = _census(data, start, separator)
    if census.nulls or census.lone_returns:
        return None
    try:
        frame = pd.read_csv(
            source,
            skiprows=skipped,
            compression=None,
            sep=separator,
            header=None,
            decimal="," if comma[0] else ".",
            dtype=dict.fromkeys(named.tolist(), str) or None,
            na_values=dict.fromkeys(plain.tolist(), USUAL_MARKERS),
            keep_default_na=False,
            skipinitialspace=census.quotes > 0 and separator != "\t",
            low_memory=isinstance(source, str),
        )
    except ValueError:
        return None
    lines = census.line_ends + (data[-1:] != b"\n")
    if frame.shape != (lines, builder.width) or any(
        kind.kind not in "if" for kind in frame.dtypes.array[plain]
    ):
        return None
    if not all(isinstance(kind, pd.StringDtype) for kind in frame.dtypes.array[builder.textual]):
        return None
    texts = frame.take(builder.textual, axis=1).to_numpy(dtype=object)
    # pandas refuses a line that is too long, but pads one that is too short. The total gives that away.
    quoted = "".join(map(str, texts.flat)).count(separator) if census.quotes else 0
    values = frame.take(plain, axis=1).to_numpy(dtype=float)  # no copy, if they are neighbours
    odd = not np.isfinite(values).all() and (np.isinf(values).any() or np.isnan(values).all(axis=1).any())
    if odd or census.separators - quoted != lines * (builder.width - 1):
        return None
    if len(plain) == len(builder.numeric):
        return Parsed(values, texts, lines)
    numbers = np.empty((lines, len(builder.numeric)))
    numbers[:, np.searchsorted(builder.numeric, plain)] = values
    return Parsed(numbers, texts, lines)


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
