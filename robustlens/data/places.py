"""Where the samples were taken: the columns that say so, known by their names and their values."""

import re
from dataclasses import dataclass
from typing import Literal

import numpy as np

from algorithms.numerics.arrays import Array, subsample
from robustlens.data.columns import numbers_of
from robustlens.data.dataset import Dataset, Role, plain_words
from robustlens.data.memo import derived

AT_EACH_END = 200  # columns; a wide table keeps its records before or after the measurements
MOST_ROWS = 2000
FEWEST_PLACES = 3
FAR_FROM_ORIGIN = 100_000  # metres, as on a national grid
LATITUDES = (-90, 90)
LONGITUDES = (-180, 360)
ANYWHERE = (-np.inf, np.inf)
_DETAIL = r"(?:gps|dec|decimal|dd|deg|degrees?|wgs ?(?:84)?|site|station|start|end|north|east|[nsewmxy]|km)"
_LENGTH = r"(?: (?:pos|position))?(?: (?:[nμumck]?m|microns?|px|pixels?))?"


def _detailed(pattern: str) -> str:
    """With words such as "decimal" or "km" around it, but not "acceleration"."""
    return rf"(?:{_DETAIL} )*(?:{pattern})(?: {_DETAIL})*"


def _on_a_grid(letter: str, side: str) -> str:
    marked = (
        rf"{letter} ?(?:coo|coords?|coordinate|utm)|(?:coords?|coordinate|utm) ?(?:{letter}|{side[0]}|{side})"
    )
    return rf"(?:.+ )?{side}ing(?: .+)?|{_detailed(marked)}"


LATITUDE = _detailed("latitude")
LONGITUDE = _detailed("longitude")
SHORT_LATITUDE = _detailed("lat|latitude")
SHORT_LONGITUDE = _detailed("lon|long|lng|longitude")
EASTING = _on_a_grid("x", "east")
NORTHING = _on_a_grid("y", "north")
SHORT_EASTING = "(?:x|east)(?: m)?"
SHORT_NORTHING = "(?:y|north)(?: m)?"


@dataclass(frozen=True)
class Places:
    """The two columns that give each sample its place."""

    across: str
    up: str
    # Degrees are longitude and latitude. Pixels count from the top left, as in any picture.
    unit: Literal["degrees", "length", "pixels"] = "length"

    @property
    def names(self) -> tuple[str, str]:
        return self.across, self.up


@derived
def places_of(dataset: Dataset) -> Places | None:
    """The pair that a map is drawn by. Samples that were all taken at one or two spots make no map."""
    for pair in coordinate_pairs(dataset):
        points = points_at(dataset, pair.names)[_some_rows(dataset)]
        if len(np.unique(points[~np.isnan(points).any(axis=1)], axis=0)) >= FEWEST_PLACES:
            return pair
    return None


def places_named(dataset: Dataset, *names: str) -> Places | None:
    """The pair that these two columns form, in either order."""
    return next((pair for pair in coordinate_pairs(dataset) if set(pair.names) == set(names)), None)


def coordinate_columns(dataset: Dataset) -> set[str]:
    """Also those of further pairs, such as the same places in kilometres."""
    return {name for pair in coordinate_pairs(dataset) for name in pair.names}


@derived
def coordinate_pairs(dataset: Dataset) -> list[Places]:
    """Every pair of columns that are coordinates, the most telling first."""
    table = dataset.table
    ends = dict.fromkeys((*table.columns[:AT_EACH_END], *table.columns[-AT_EACH_END:]))
    words = {name: plain_words(name) for name in ends}
    rows = _some_rows(dataset)

    def named(pattern: str, reach: tuple[float, float] = ANYWHERE) -> list[str]:
        found = (name for name in ends if re.fullmatch(pattern, words[name]))
        return [name for name in found if _mostly_in(numbers_of(table, name)[rows], reach)]

    def set_aside(letter: str) -> list[str]:
        """Variables that are called x and y may be anything."""
        return [
            name
            for name in named(f"(?:spatial )?{letter}{_LENGTH}")
            if dataset.role(name) is not Role.VARIABLE
        ]

    far = (FAR_FROM_ORIGIN, np.inf)
    on_a_stage = zip(set_aside("x"), set_aside("y"), strict=False)
    pairs = [Places(*pair, "pixels" if _count_pixels(dataset, pair) else "length") for pair in on_a_stage]
    on_the_globe = zip(named(SHORT_LONGITUDE, LONGITUDES), named(SHORT_LATITUDE, LATITUDES), strict=False)
    pairs += [Places(*pair, "degrees") for pair in on_the_globe]
    pairs += map(Places, named(EASTING), named(NORTHING))
    pairs += map(Places, named(SHORT_EASTING, far), named(SHORT_NORTHING, far))
    return list(dict.fromkeys(pairs))


def points_at(dataset: Dataset, pair: tuple[str, str]) -> Array:
    """A row of two coordinates for each sample."""
    return np.column_stack([numbers_of(dataset.table, name) for name in pair])


def _some_rows(dataset: Dataset) -> Array:
    return subsample(len(dataset), MOST_ROWS, np.random.default_rng(0))


def _mostly_in(values: Array, reach: tuple[float, float]) -> bool:
    """A few slips, or codes for no value, do not count."""
    known = values[~np.isnan(values)]
    return bool(len(known) and np.mean((known >= reach[0]) & (known <= reach[1])) >= 0.9)


def _count_pixels(dataset: Dataset, pair: tuple[str, str]) -> bool:
    values = points_at(dataset, pair)
    return pair == ("x", "y") and bool(
        np.all((values == values.round()) & (values >= 0) & (values < FAR_FROM_ORIGIN))
    )
