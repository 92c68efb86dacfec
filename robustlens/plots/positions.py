"""The map: each sample at its place, to scale."""

from dataclasses import replace
from functools import partial

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array
from robustlens.data.columns import numbers_of
from robustlens.data.memo import derived
from robustlens.data.places import LATITUDES, LONGITUDES, Places, coordinate_pairs, places_of
from robustlens.plots.quantities import SEVERITY
from robustlens.plots.shades import Shade, shaded
from robustlens.plots.spec import GREY, PALE, Cloud, Plot, Range, Ruler, Style, Tiles, padded
from robustlens.plots.ticks import number_ticks
from robustlens.plots.tiling import tiles_of
from robustlens.results.run import Run
from robustlens.results.samples import EXCLUDED, Lineup
from robustlens.wording import counted

MOST_NAMED = 6
LEAST_WIDTH = 0.9  # of the height
LEAST_HEIGHT = 0.6  # of the width
MOST_LATITUDE = 85  # nearer the poles, a degree of longitude would shrink to nothing
NO_PLACES = (
    "The samples have no places, so there is no map of positions. It needs a cube, columns of latitude "
    "and longitude or of easting and northing, or the metadata x and y."
)


def opens_on_map(run: Run) -> bool:
    """New samples without places would not show on it."""
    return bool(places_of(run.dataset)) and (run.new is None or bool(coordinate_pairs(run.new.dataset)))


def positions_plot(lineup: Lineup, shade: Shade = SEVERITY, places: Places | None = None) -> Plot:
    """A picture if the places form a grid, and otherwise points."""
    places = places or places_of(lineup.run.dataset)
    if not places:
        raise InputError(NO_PLACES)
    x, y = np.hstack([_coordinates(run, places) for run in lineup.runs])
    if places.unit == "degrees":
        x = _joined_at_the_date_line(x)
    title = "Map"
    tiles = tiles_of(x, y)
    if lineup.new:
        later = np.where(np.arange(len(x)) < len(lineup.run), np.nan, x)
        if not tiles and (tiles := tiles_of(later, y)):  # one picture would hide the other
            title = "Map of the new samples"
            x = later
    if title == "Map" and (lost := int(np.isnan(x).sum())):
        title += f", without {counted(lost, 'sample')} of unknown place"
    samples, scale = shaded(lineup, x, np.where(np.isnan(x), np.nan, y), shade, shaped=not tiles)
    named = [row for row in samples.named if not np.isnan(x[row])]
    samples = _tiled(lineup, samples, tiles) if tiles else replace(samples, named=named[:MOST_NAMED])
    table = lineup.run.dataset.table
    stretch = _stretch(y) if places.unit == "degrees" else 1
    across = tiles.across if tiles else padded(samples.x)
    up = tiles.up if tiles else padded(samples.y)
    return Plot(
        title,
        table.heading(places.across),
        table.heading(places.up),
        [samples],
        x_range=_at_least(across, LEAST_WIDTH * stretch * (up[1] - up[0])),
        y_range=_at_least(up, LEAST_HEIGHT / stretch * (across[1] - across[0])),
        x_ruler=_ruler(places),
        y_ruler=_ruler(places),
        downward=places.unit == "pixels",
        equal=True,
        stretch=stretch,
        scale=scale,
    )


@derived
def _coordinates(run: Run, places: Places) -> Array:
    """Two rows. Both are NaN where a sample has no place."""
    x = _column(run, places.across)
    y = _column(run, places.up)
    known = ~np.isnan(x + y)
    if places.unit == "degrees":
        known &= (np.clip(x, *LONGITUDES) == x) & (np.clip(y, *LATITUDES) == y)
    return np.where(known, [x, y], np.nan)


def _joined_at_the_date_line(longitudes: Array) -> Array:
    known = longitudes[~np.isnan(longitudes)]
    is_torn = len(known) and np.ptp(known % 360) < np.ptp(known) / 2
    return longitudes % 360 if is_torn else longitudes


def _column(run: Run, name: str) -> Array:
    """Missing codes are for variables, and a code of 0 must not take away the first line of a cube."""
    return run.variable(name) if name in run.dataset.variables else numbers_of(run.dataset.table, name)


def _tiled(lineup: Lineup, samples: Cloud, tiles: Tiles) -> Cloud:
    """A tile has no shape, so the legend keeps only the colours."""
    owners = np.where(lineup.hidden[tiles.owners], -1, tiles.owners)
    key = [replace(s, symbol="square") for s in samples.key if not s.hollow and s.symbol != "star"]
    if np.any(lineup.status[owners[owners >= 0]] == EXCLUDED):
        key.append(Style("paler: excluded", GREY, "square", strength=PALE))
    return replace(samples, key=key, named=(), tiles=replace(tiles, owners=owners))


def _at_least(reach: Range, length: float) -> Range:
    """The axis across a narrow strip needs room for its numbers."""
    more = max(length - (reach[1] - reach[0]), 0) / 2
    return reach[0] - more, reach[1] + more


def _ruler(places: Places) -> Ruler:
    """Metres on a national grid are written out, and pixels are whole."""
    return partial(number_ticks, least_step=1) if places.unit == "pixels" else number_ticks


def _stretch(latitudes: Array) -> float:
    """How much longer a degree of latitude is than one of longitude, in the middle of the map."""
    middle = min(abs(sum(padded(latitudes)) / 2), MOST_LATITUDE)
    return float(1 / np.cos(np.radians(middle)))
