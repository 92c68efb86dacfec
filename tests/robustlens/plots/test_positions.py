import numpy as np
import pandas as pd
import pytest

import robustlens
from algorithms import InputError
from robustlens.analysis.fitting import execute
from robustlens.checks.patterns import patterns
from robustlens.data.dataset import Dataset, Role
from robustlens.data.places import places_of
from robustlens.data.table import table_of
from robustlens.explain.traits import matches
from robustlens.plots.positions import positions_plot
from robustlens.plots.quantities import Quantity, series
from robustlens.plots.strips import is_category
from robustlens.plots.tiling import tiles_of
from robustlens.recipe import Recipe
from robustlens.results.groups import grouping_columns
from robustlens.results.samples import Lineup

LINE, COLUMN = np.divmod(np.arange(300), 20)


def placed(values=None, names="abc", **columns):
    frame = pd.DataFrame(columns, dtype=float)
    values = np.random.default_rng(0).normal(size=(len(frame), 3)) if values is None else values
    table = table_of(np.hstack([frame, values]), [*frame, *names])
    return Dataset.of(table).with_role(frame, Role.METADATA)


def map_of(dataset):
    return positions_plot(Lineup(execute(dataset, Recipe(method="pca"))))


@pytest.mark.parametrize("jitter", [0, 0.02, 0.15])
def test_a_grid_is_found_despite_holes_and_jitter(jitter):
    rng = np.random.default_rng(0)
    kept = np.flatnonzero(((COLUMN < 5) | (COLUMN > 10)) & (rng.random(300) < 0.9))
    x = 100 + 2.5 * (COLUMN + rng.uniform(-jitter, jitter, 300))
    y = -7 + 0.4 * (LINE + rng.uniform(-jitter, jitter, 300))
    tiles = tiles_of(x[kept], y[kept])
    assert tiles.owners.shape == (15, 20)
    assert tiles.owners[LINE[kept], COLUMN[kept]].tolist() == list(range(len(kept)))
    assert tiles.across == pytest.approx((98.75, 148.75), abs=0.2)
    assert tiles.owner_at(100 + 2.5 * 7, -7) is None and tiles.owner_at(0, -7) is None


def test_scattered_or_shared_places_are_no_grid():
    assert tiles_of(*np.random.default_rng(0).uniform(size=(2, 300))) is None
    assert tiles_of(np.r_[COLUMN, 0.0], np.r_[LINE, 0.0]) is None


@pytest.mark.parametrize("names", [("x", "y"), ("X (µm)", "Y (µm)"), ("Lon", "Lat"), ("XCOO", "YCOO")])
def test_coordinates_are_places_and_no_groups(names):
    dataset = placed(**dict(zip(names, (COLUMN, LINE), strict=True)), batch=LINE % 2)
    assert places_of(dataset).names == names
    assert grouping_columns(dataset) == ["batch"]


def test_variables_called_x_and_y_or_one_spot_make_no_map():
    assert places_of(placed(lat=[60] * 30, lon=[10] * 30)) is None
    with pytest.raises(InputError, match="no places"):
        map_of(placed(names="xyz", batch=LINE))


def test_longitude_shrinks_and_crosses_the_date_line():
    plot = map_of(placed(lon=[*np.linspace(178, 179.9, 28), -179, 5], lat=[*np.linspace(59, 61, 29), -999]))
    assert plot.stretch == pytest.approx(2)
    assert plot.cloud.x[28] == 181 and "without 1 sample" in plot.title


def test_a_glaring_streak_is_not_merged_with_a_faint_particle():
    values = 100 + np.random.default_rng(0).normal(size=(300, 3))
    particle = (COLUMN < 4) & (LINE < 4)
    streak = (COLUMN == 12) & (LINE > 8)
    values[particle, 0] += 20
    values[streak, 0] += 900
    faint, glaring = patterns(execute(placed(values, x=COLUMN, y=LINE), Recipe())).found
    assert faint.rows.tolist() == np.flatnonzero(particle).tolist()
    assert glaring.matches == ["All lie at x 12 and y 9 to 14."]


def test_patterns_that_are_both_higher_overall_say_where_they_differ():
    values = 100 + np.random.default_rng(0).normal(size=(300, 30))
    values[:20] += 30
    values[:10, 5] += 150
    values[10:20, 25] += 150
    names = [str(1000 + 2 * index) for index in range(30)]
    first, second = patterns(execute(placed(values, names, x=COLUMN, y=LINE), Recipe())).found
    assert first.sentence.startswith("Higher overall") and first.sentence.endswith("higher at 1010.")
    assert second.sentence.endswith("higher at 1050.")


def test_new_samples_from_a_text_file_keep_their_places_and_other_numbers(tmp_path):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(300, 3)), columns=list("abc"))
    frame = frame.assign(easting=COLUMN + 0.5, northing=LINE, depth=np.arange(300) / 4)
    fitted = robustlens.fit(frame[:200], ignore=["easting", "northing", "depth"])
    frame[200:].to_csv(tmp_path / "new.csv", index=False, sep=";", decimal=",")
    new = fitted.score(tmp_path / "new.csv").run
    assert positions_plot(Lineup(new)).layers[0].x.tolist() == frame.easting[200:].tolist()
    scattered = fitted.score(frame[200:].assign(easting=np.sqrt(range(100)))).run
    key = positions_plot(Lineup(scattered)).layers[0].key
    assert [style.name for style in key if style.symbol == "star"] == ["shape: new sample"]
    assert not is_category(new, Quantity("metadata", "depth"))
    assert matches(new.dataset, np.arange(20, 25)) == ["All lie at easting 0.5 to 4.5 and northing 11."]
    both = Lineup(fitted.run, new)
    assert positions_plot(both).layers[0].y.tolist() == frame.northing.tolist()
    assert series(both, Quantity("metadata", "depth")).values.tolist() == frame.depth.tolist()
    assert both.column("depth").tolist() == frame.depth.tolist()
