"""The tables of several files, one below the other."""

from collections.abc import Mapping
from dataclasses import replace

from algorithms import InputError
from robustlens.data.table import concatenated, text_array
from robustlens.readers.names import unique_names
from robustlens.readers.reading import Reading, check_size
from robustlens.wording import listed


def stacked(readings: Mapping[str, Reading]) -> Reading:
    """Columns are matched by name, and a new one holds the name of each row's file."""
    tables = {name: reading.table for name, reading in readings.items()}
    first_name, first = next(iter(tables.items()))
    for name, table in tables.items():
        if odd := sorted(set(table.numeric) ^ set(first.numeric)):
            raise InputError(
                f"{first_name} and {name} cannot be one table: only one has numbers in {listed(odd, 5)}."
            )
        if any(table.units.get(column, unit) != unit for column, unit in first.units.items()):
            raise InputError(f"{first_name} and {name} cannot be one table, since their units differ.")
    check_size(sum(table.numbers.size for table in tables.values()))
    whole = concatenated(list(tables.values()))
    source = unique_names([*whole.columns, "source"])[0][-1]
    whole = replace(
        whole,
        columns=(*whole.columns, source),
        text=whole.text | {source: text_array([n for n, table in tables.items() for _ in range(len(table))])},
        notes=tuple(f"{name}: {note}" for name, table in tables.items() for note in table.notes),
    )
    doubts = tuple(f"{name}: {doubt}" for name, each in readings.items() for doubt in each.doubts)
    questions = (f"In {name}, {each.question}" for name, each in readings.items() if each.question)
    return Reading(whole, doubts, next(questions, ""))
