"""Finding the header, the units and the first sample among the first rows of a file."""

from algorithms import InputError
from robustlens.data.dataset import is_named_like_id, spelling
from robustlens.data.source import ReadOptions
from robustlens.readers.reading import Remedy
from robustlens.readers.text.cells import Kind, is_number, read_cell
from robustlens.readers.text.glance import Glance, holds_only_units, uncommented
from robustlens.readers.text.orange import orange_structure
from robustlens.readers.text.selection import chosen_lines
from robustlens.readers.text.structure import Record, Structure, chosen_header, clean_name
from robustlens.readers.text.summaries import count_leading
from robustlens.wording import counted, listed


def find_structure(head: list[Record], options: ReadOptions, spaced: bool = False) -> Structure:
    """`spaced` says that spaces separate the cells, so that any sentence looks like a row of names."""
    records = [record for record in head if record.used]
    if not records:
        raise InputError("It is empty.")
    at = chosen_header(records, options) if options.header else None
    if options.header != 0 and not at and (declared := orange_structure(records)):
        return declared
    glance = Glance(records, at or 0)
    guessed = options.header is None
    if guessed:
        at = _named_header(records, options.variables)
        if at is None:
            at = glance.header(spaced)
    if at is None:
        structure, skipped = _without_header(records, glance, guessed)
    else:
        structure, skipped = _with_header(records, at, glance, spaced)
        _skip_summaries(structure, options)
    if not structure.body:
        raise InputError("It has a header but no data.")
    if skipped:
        _report_skipped(structure, skipped, glance, guessed)
    return structure


def _with_header(
    records: list[Record], at: int, glance: Glance, spaced: bool
) -> tuple[Structure, list[Record]]:
    """Also the skipped lines. Of the lines of words below the header, the first holds the units."""
    header = records[at]
    start = at + 1
    while start < glance.first and (glance.wordy[start] or holds_only_units(records[start])):
        start += 1
    between = records[at + 1 : start]
    names = [clean_name(cell) for cell in uncommented(header.cells, spaced)]
    structure = Structure(names, records[start:], header.line, above=[header, *between[:1]])
    if between:
        structure.units = between[0].cells
    _fit_names(structure, glance.width, header.line)
    return structure, records[:at] + between[1:]


def _skip_summaries(structure: Structure, options: ReadOptions) -> None:
    """Unless the user has said that the samples begin there."""
    count = count_leading(structure.body)
    if not count or (options.lines and options.lines[0] > structure.header):
        return
    rows = structure.body[:count]
    structure.above += rows
    structure.body = structure.body[count:]
    names = listed(record.cells[0].strip() or "(empty)" for record in rows)
    words = f"The first rows look like summaries, and were left out: {names}."
    structure.doubts.append(words)
    if not options.transpose:
        lines = (rows[0].line, chosen_lines(options)[1])
        structure.remedies[words] = Remedy(
            "Read them as samples", {"header": structure.header, "lines": lines}
        )


def _without_header(records: list[Record], glance: Glance, guessed: bool) -> tuple[Structure, list[Record]]:
    """Also the skipped lines."""
    skipped = records[: glance.first]
    body = records[glance.first :]
    structure = Structure([""] * max(glance.width, len(body[0].cells)), body)
    cells_above = bool(skipped) and skipped[-1].used > 1
    unsure = guessed and (glance.is_ordered(glance.first) or cells_above)
    structure.remark(f"No header was found, so line {body[0].line} is the first sample.", unsure)
    return structure, skipped


def _report_skipped(structure: Structure, skipped: list[Record], glance: Glance, guessed: bool) -> None:
    structure.above += skipped
    words = f"Skipped above the data: line {listed(skipped, 4)}."
    tabular = [record for record in skipped if sum(map(is_number, record.cells[:20])) > 1]
    if guessed and len(tabular) >= 3:
        lines = (skipped[0].line, tabular[-1].line)
        structure.remedies[words] = Remedy("Read the table above", {"lines": lines, "drop": ()})
    like_samples = guessed and glance.dense[: len(skipped)].any()
    structure.remark(words, bool(like_samples or structure.remedies))


def _named_header(records: list[Record], variables: tuple[str, ...]) -> int | None:
    wanted = set(map(spelling, variables))
    for index, record in enumerate(records[:50] if wanted else []):
        if len(wanted.intersection(spelling(clean_name(cell)) for cell in record.cells)) > len(wanted) / 2:
            return index
    return None


def _fit_names(structure: Structure, width: int, line: int) -> None:
    """R leaves out the name of the first column. Any other shortfall would put values under wrong names."""
    names = structure.names
    if len(names) >= width:
        return
    firsts = [record.cells[0].strip() for record in structure.body if record.used >= width]
    row_names = len(set(firsts)) == len(firsts) and all(
        f.isdigit() or read_cell(f).kind is Kind.WORD for f in firsts
    )
    if (
        len(names) + 1 < width
        or not row_names
        or (is_named_like_id(names[0]) and not _has_second_label(structure))
    ):
        raise InputError(
            f"The header in line {line} has {counted(len(names), 'name')}, but the rows have {width} cells. "
            "Name every column, and check the separator and the decimal mark."
        )
    names.insert(0, "")
    structure.notes.append(
        "The header is one name short, as R writes it, so the first column holds row names."
    )


def _has_second_label(structure: Structure) -> bool:
    """R's row numbers, then the column of ids that the first name belongs to."""
    firsts = [record.cells[0].strip() for record in structure.body[:5]]
    words_follow = not any(is_number(cell) for record in structure.body[:5] for cell in record.cells[1:2])
    return all(map(str.isdigit, firsts)) and (words_follow or len(firsts[0].lstrip("0")) <= 1)
