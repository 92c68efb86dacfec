"""Reading delimited text: its first lines tell the layout, and the rest follows in blocks."""

from collections.abc import Iterator
from io import StringIO
from itertools import islice
from pathlib import Path
from typing import TextIO, cast

from algorithms import InputError
from algorithms.progress import Reporter
from robustlens.data.source import ReadOptions
from robustlens.readers.format import Format
from robustlens.readers.reading import MOST_CELLS, Reading, check_size
from robustlens.readers.text.builder import HEAD_RECORDS, TableBuilder
from robustlens.readers.text.opening import BINARY, is_gzip, opened
from robustlens.readers.text.records import from_chosen, with_notes
from robustlens.readers.text.selection import Shortened, chosen_lines, lines_notes, none_chosen
from robustlens.readers.text.splitting import separator_of, split_ignoring_quotes, split_lines
from robustlens.readers.text.structure import Record

HEAD_LETTERS = 1 << 20
GRID_LETTERS = 1 << 22
GRID_LINES = 5000
ROOM_TO_SPARE = 1.5  # later lines may be shorter than the first


def read(source: Path | str, options: ReadOptions, progress: Reporter) -> Reading:
    (reading,) = pieces(source, options, progress)
    return reading


def pieces(source: Path | str, options: ReadOptions, progress: Reporter, cells: int = 0) -> Iterator[Reading]:
    """The table in one piece or, with no limit on its size, in pieces of about so many cells."""
    chosen_lines(options)  # impossible lines are refused before the file is touched
    with opened(source, options) as (file, size, notes):
        text = _Text(file, size, options, progress)
        if options.transpose or not cells:
            text.check_estimated_size()
        if options.transpose:
            reading = from_chosen(text.all_records(), options, text.separator, progress)
        else:
            builder = TableBuilder(text.head, options, text.separator)
            room = text.room_for_rows(builder.width, cells)
            builder.expect(room)
            if cells or not text.add_at_once(builder, source):
                yield from text.add_in_blocks(builder, cells, room)
            text.check_lines(builder)
            reading = builder.take()
        yield with_notes(reading, [*notes, *lines_notes(options, text.has_more_below())])


class _Text:
    """The chosen lines of an open file, and how far they are read. The first ones are split at once.

    `regular` is imported late throughout, since it needs pandas.
    """

    def __init__(self, file: TextIO, size: int, options: ReadOptions, progress: Reporter) -> None:
        self._size = size
        self._progress = progress
        self._first, self._last = chosen_lines(options)
        # A chosen header can stand above the chosen lines.
        skipped = enumerate(islice(file, self._first - 1), 1)
        header_above = [line for number, line in skipped if number == options.header]
        self._file = file
        if self._last:
            self._file = cast(TextIO, Shortened(file, self._last - self._first + 1))
        to_header = max((options.header or 0) - self._first, 0)
        self._lines = _first_lines(self._file, to_header)
        if options.lines and not any(map(str.strip, self._lines)):
            raise none_chosen(options)
        self._letters_read = sum(map(len, self._lines))
        self.separator = separator_of([*header_above, *self._lines[to_header:]], options)
        self._records, self._line = split_lines(self._lines, self._file, self.separator, self._first - 1)
        self._above, _ = split_lines(header_above, [], self.separator, (options.header or 0) - 1)
        self.head = [*self._above, *self._records]

    def check_estimated_size(self) -> None:
        """The estimate is rough, so only a clear excess is refused on its word."""
        if self._last or not self._lines:
            return
        later = slice(len(self._records) // 2, len(self._records))
        cells = sum(len(record.cells) for record in self._records[later])
        estimate = self._size * cells / sum(map(len, self._lines[later]))
        if estimate > 1.2 * MOST_CELLS:
            check_size(estimate)

    def room_for_rows(self, width: int, cells: int) -> int:
        in_file = self._size * len(self.head) / self._letters_read
        in_piece = (cells or MOST_CELLS) / width
        return int(ROOM_TO_SPARE * min(in_file, in_piece, self._last or self._size))

    def all_records(self) -> list[Record]:
        from robustlens.readers.text import regular

        records = list(self.head)
        cells = 0
        for block in regular.blocks(self._file, '"'):
            self._advance(len(block))
            more = self._split(block)
            cells += sum(len(record.cells) for record in more)
            check_size(cells)
            records += more
        return records

    def add_at_once(self, builder: TableBuilder, source: Path | str) -> bool:
        """Whether the rest of the file was regular, and could be added in one go."""
        from robustlens.readers.text import regular

        if builder.row_filter.rest or not self._letters_read < self._size <= regular.MOST_BYTES_AT_ONCE:
            return False
        one_line_each = self._line - self._first + 1 == len(self._records)
        if not one_line_each or not regular.is_plain_utf8(self._file) or is_gzip(Path(source)):
            return False
        parsed = regular.parsed_rest(Path(source), self._line, builder, self.separator)
        if not parsed:
            return False
        builder.add_parsed(parsed, self._line + 1)
        self._line += parsed.lines
        return True

    def add_in_blocks(self, builder: TableBuilder, cells: int, room: int) -> Iterator[Reading]:
        """Gives a piece whenever the builder holds so many `cells`. The last piece stays in the builder."""
        from robustlens.readers.text import regular

        if builder.row_filter.rest:
            return
        for block, parsed in regular.parsed_blocks(self._file, self._line, builder, self.separator):
            self._advance(len(block))
            if cells and len(builder) * builder.width >= cells:
                yield builder.take(last=False)
                builder.expect(room)
            if parsed:
                builder.add_parsed(parsed, self._line + 1)
                self._line += parsed.lines
            else:
                builder.add(self._split(block.decode()))
            if not cells:
                check_size(len(builder) * builder.width)
            if builder.row_filter.rest:
                return

    def check_lines(self, builder: TableBuilder) -> None:
        end = builder.row_filter.stopped_at or self._line + 1
        builder.check_lines(end - self._first + len(self._above))

    def has_more_below(self) -> bool:
        return isinstance(self._file, Shortened) and self._file.has_more()

    def _advance(self, letters: int) -> None:
        self._letters_read += letters
        self._progress.step(self._letters_read, self._size)

    def _split(self, block: str) -> list[Record]:
        lines = list(StringIO(block, newline=None))
        records, self._line = split_lines(lines, [], self.separator, self._line)
        return records


def grid(source: Path | str, options: ReadOptions) -> list[Record]:
    """The first lines, even if they make no table."""
    with opened(source, options) as (file, _, _):
        lines: list[str] = []
        letters = 0
        while len(lines) < GRID_LINES and letters < GRID_LETTERS and (line := file.readline(GRID_LETTERS)):
            lines.append(line)
            letters += len(line)
    first, last = options.lines or (1, 0)
    chosen = lines[max(first, options.header or 1) - 1 : last or None] or lines
    separator = separator_of(chosen[:HEAD_RECORDS], options)
    try:
        return split_lines(lines, [], separator, 0)[0]
    except InputError:
        return split_ignoring_quotes(lines, separator, 0)


def _first_lines(file: TextIO, to_header: int) -> list[str]:
    lines = list(islice(file, to_header + 12))
    letters = sum(map(len, lines))
    while len(lines) < to_header + HEAD_RECORDS and letters < HEAD_LETTERS and (line := file.readline()):
        lines.append(line)
        letters += len(line)
    if any("\0" in line for line in lines):
        raise InputError(BINARY)
    return lines


FORMAT = Format(
    title="Delimited text",
    suffixes=(".csv", ".tsv", ".txt", ".dat", ".tab", ".prn", ".asc", ".xy", ".dpt", ".gz"),
    read=read,
    options=("separator", "decimal", "encoding", "header", "transpose", "arrangement", "below_limit"),
    pieces=pieces,
    grid=grid,
)
