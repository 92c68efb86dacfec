"""What a reader hands back, and the limits that all readers keep."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import prod
from typing import IO, Any, NamedTuple

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array
from algorithms.progress import Cancelled
from robustlens.data.table import Table
from robustlens.wording import listed

MOST_CELLS = 100_000_000
MOST_PIXELS = 50_000_000  # in one image
NO_PHOTOGRAPHS = "Only image files can be compared by their content, and these data are none."


class Remedy(NamedTuple):
    """Another way to read a file, which one click takes."""

    title: str
    changes: dict[str, Any]  # to the ReadOptions


class Extent(NamedTuple):
    """Where the table lay in the file, by lines from 1, before any transposing."""

    header: int  # 0 for none
    first: int  # its header included
    last: int


@dataclass(frozen=True, eq=False)
class Reading:
    table: Table
    doubts: tuple[str, ...] = ()  # guesses that the user should look at
    question: str = ""  # why the numbers cannot be trusted until the decimal mark is given
    sheets: tuple[str, ...] = ()
    sheet: str = ""
    data_sheet: str = ""  # set if the sheet that was read seems only to sum up this one
    routine: tuple[str, ...] = ()  # the notes and doubts that only tell how the file is laid out
    counted_from: int | None = None  # set if the first column was dropped, as it only counted the rows
    remedies: dict[str, Remedy] = field(default_factory=dict)  # by the doubt or note that each answers
    is_likely_cube: bool = False  # though it was read as images
    extent: Extent | None = None
    value_columns: tuple[str, ...] = ()  # those that the files of a folder of spectra offer
    choices: tuple[str, ...] = ()  # the doubts that only say what was read, such as which sheet

    @property
    def has_only_choices(self) -> bool:
        """Whether something was chosen, and no number is in doubt."""
        return bool(self.choices) and set(self.doubts) == set(self.choices) and not self.question


@dataclass(frozen=True, eq=False)
class Spectrum:
    positions: Array  # rising
    values: Array
    notes: tuple[str, ...] = ()
    unit: str = ""  # of the positions
    quantity: str = ""  # of the values, such as absorbance
    facts: dict[str, str | float] = field(default_factory=dict)  # its name, time and place
    offered: tuple[str, ...] = ()  # the columns of values in a text file
    column: str = ""  # the one of those that was taken


class Question(InputError):
    """Only the user can tell how to read the file, so a folder does not just skip it."""


def check_size(cells: float, remedy: str = "Use fewer rows or columns.") -> None:
    if cells > MOST_CELLS:
        raise InputError(f"It holds about {cells:,.0f} cells, and the limit is {MOST_CELLS:,}. {remedy}")


def check_sheet(sheet: str, sheets: Sequence[str]) -> None:
    if sheet and sheet not in sheets:
        raise InputError(f"There is no {sheet!r} in it. It has {listed(sheets)}.")


@contextmanager
def refusing_damage(kind: str) -> Iterator[None]:
    """Around a library's parser only: those raise errors of every class on a damaged file."""
    try:
        yield
    except (InputError, Cancelled, MemoryError, FileNotFoundError, PermissionError):
        raise
    except (KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:  # the panic of a library in Rust is no Exception
        raise InputError(
            f"It is damaged, or is not {kind} ({error}). Save it again from its program."
        ) from error


def promised_by_npy(file: IO[bytes]) -> tuple[int, np.dtype]:
    """The number and the type of the cells, by the header. NumPy would make room for them unseen."""
    old = np.lib.format.read_magic(file) == (1, 0)
    shape, _, kind = (np.lib.format.read_array_header_1_0 if old else np.lib.format.read_array_header_2_0)(
        file
    )
    return prod(shape), kind
