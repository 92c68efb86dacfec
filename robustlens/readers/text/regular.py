"""The quick way through delimited text: blocks in which every line has all its cells, and plain numbers."""

import re
import warnings
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from io import BytesIO
from itertools import islice
from mmap import ACCESS_READ, mmap
from pathlib import Path
from typing import NamedTuple, TextIO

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


def blocks(file: TextIO) -> Iterator[str]:
    """Whole lines, and never cut inside a quoted cell."""
    while text := file.read(BLOCK_LETTERS) + file.readline():
        if '"' in text and text.count('"') % 2:
            for line in islice(file, MOST_LINES_IN_A_CELL):
                text += line
                if line.count('"') % 2:
                    break
        yield text


def parsed_blocks(file: TextIO, builder: TableBuilder, separator: str) -> Iterator[tuple[str, Parsed | None]]:
    """Each block, in order, with its cells if it is regular. A few are parsed ahead, on every core."""
    ahead: deque[tuple[str, Future[Parsed | None]]] = deque()
    with ThreadPoolExecutor(THREADS) as pool:
        for text in blocks(file):
            ahead.append((text, pool.submit(_parse_block, text, builder, separator)))
            if len(ahead) > THREADS:
                text, future = ahead.popleft()
                yield text, future.result()
        yield from ((text, future.result()) for text, future in ahead)


def parsed_rest(path: Path, skipped: int, builder: TableBuilder, separator: str) -> Parsed | None:
    """All the lines of a UTF-8 file after the first ones. Given a path, pandas is at its fastest."""
    with path.open("rb") as file, mmap(file.fileno(), 0, access=ACCESS_READ) as data:
        # Readers disagree on whether a lone CR ends a line, and so on which lines to skip.
        if data.find(b"\r") >= 0 and re.search(rb"\r(?!\n)", data):
            return None
        for _ in range(skipped):
            data.readline()
        return _parse(data, data.tell(), builder, separator, str(path), skipped)


def _parse_block(text: str, builder: TableBuilder, separator: str) -> Parsed | None:
    data = text.encode()
    return _parse(data, 0, builder, separator, BytesIO(data), 0)


def _parse(
    data: bytes | mmap, start: int, builder: TableBuilder, separator: str, source: str | BytesIO, skipped: int
) -> Parsed | None:
    """`data` from `start` on are the bytes that `source` holds after its `skipped` lines."""
    if separator == " " or builder.width > WIDEST_FRAME or data.find(b"\0", start) >= 0:
        return None
    plain = np.setdiff1d(builder.numeric, builder.textual)
    comma = builder.reader.comma[plain]
    if not len(plain) or (comma.any() and (separator == "," or not comma.all())):
        return None
    # Naming a type slows pandas by a third, so in a whole file it is left to see that words are text.
    named = np.intersect1d(builder.numeric, builder.textual) if skipped else builder.textual
    has_quotes = data.find(b'"', start) >= 0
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
            skipinitialspace=has_quotes and separator != "\t",
            low_memory=isinstance(source, str),
        )
    except ValueError:
        return None
    line_ends, separators = _counts(data, start, "\n" + separator)
    lines = line_ends + (data[-1:] != b"\n")
    if frame.shape != (lines, builder.width) or any(
        kind.kind not in "if" for kind in frame.dtypes.array[plain]
    ):
        return None
    if not all(isinstance(kind, pd.StringDtype) for kind in frame.dtypes.array[builder.textual]):
        return None
    texts = frame.take(builder.textual, axis=1).to_numpy(dtype=object)
    # pandas refuses a line that is too long, but pads one that is too short. The total gives that away.
    quoted = "".join(map(str, texts.flat)).count(separator) if has_quotes else 0
    values = frame.take(plain, axis=1).to_numpy(dtype=float)  # no copy, if they are neighbours
    odd = not np.isfinite(values).all() and (np.isinf(values).any() or np.isnan(values).all(axis=1).any())
    if odd or separators - quoted != lines * (builder.width - 1):
        return None
    if len(plain) == len(builder.numeric):
        return Parsed(values, texts, lines)
    numbers = np.empty((lines, len(builder.numeric)))
    numbers[:, np.searchsorted(builder.numeric, plain)] = values
    return Parsed(numbers, texts, lines)


def _counts(data: bytes | mmap, start: int, letters: str) -> list[int]:
    """How often each letter occurs. Ten times as fast as bytes.count."""

    def count(piece: slice) -> list[int]:
        codes = np.frombuffer(data, np.uint8, piece.stop - piece.start, start + piece.start)
        return [int(np.count_nonzero(codes == ord(letter))) for letter in letters]

    pieces = blockwise(count, len(data) - start, 1, least=1 << 20)
    return [sum(counts) for counts in zip(*pieces, strict=True)]
