"""The tables of several files, one below the other."""

from collections.abc import Mapping

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array
from robustlens.data.table import Table, as_text, text_array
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
    columns = list(dict.fromkeys(column for table in tables.values() for column in table.columns))
    source = unique_names([*columns, "source"])[0][-1]
    worded = dict.fromkeys(column for table in tables.values() for column in table.text)
    text = {column: np.concatenate([_words(table, column) for table in tables.values()]) for column in worded}
    text[source] = text_array([name for name, table in tables.items() for _ in range(len(table))])
    whole = Table(
        name="",
        columns=(*columns, source),
        numeric=first.numeric,
        numbers=np.vstack([table.numbers[:, table.places(first.numeric)] for table in tables.values()]),
        text=text,
        units=first.units,
        notes=tuple(f"{name}: {note}" for name, table in tables.items() for note in table.notes),
        image_shape=first.image_shape,
    )
    doubts = tuple(f"{name}: {doubt}" for name, each in readings.items() for doubt in each.doubts)
    questions = (f"In {name}, {each.question}" for name, each in readings.items() if each.question)
    return Reading(whole, doubts, next(questions, ""))


def _words(table: Table, column: str) -> Array:
    cells = table.column(column).tolist() if table.has(column) else [""] * len(table)
    return text_array([as_text(cell) for cell in cells])
