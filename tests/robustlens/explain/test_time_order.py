import re
from datetime import UTC, datetime, timedelta

import numpy as np
import pandas as pd
import pytest

from robustlens.analysis.fitting import execute
from robustlens.analysis.models import frozen
from robustlens.analysis.scoring import score
from robustlens.checks.shifts import shift
from robustlens.data.dataset import Dataset, Role
from robustlens.data.table import table_of, text_array
from robustlens.data.times import read_times
from robustlens.recipe import Recipe
from robustlens.results.timeline import timeline

N = 60
STEP = 40
MOMENTS = [datetime(2025, 10, 25, 18, tzinfo=UTC) + timedelta(minutes=20 * row) for row in range(N)]
# Central Europe's clocks went from 03:00 back to 02:00 at row 27.
CLOCKS = [moment - timedelta(hours=row >= 27) for row, moment in enumerate(MOMENTS)]
ZONES = ["+02:00"] * 27 + ["+01:00"] * (N - 27)


def spelt(form, moments=CLOCKS):
    return [moment.strftime(form) for moment in moments]


def zoned(form):
    return [text + zone for text, zone in zip(spelt(form), ZONES, strict=True)]


def table(step=1, **columns):
    X = np.random.default_rng(0).normal(size=(N, 3))
    X[STEP:, 0] += 12
    return table_of(X[::step], **{name: cells[::step] for name, cells in columns.items()})


def fitted(dataset, **settings):
    return execute(dataset, Recipe(method="pca", parameters={"n_components": 1}, **settings))


KINDS = {
    "repeated hour": {"when": spelt("%Y-%m-%d %H:%M")},
    "two columns": {"Date": spelt("%d-%m-%Y"), "Time": spelt("%H:%M:%S")},
    "clock first": {"Klokke": spelt("%I:%M %p"), "Dag": spelt("%d %b %Y")},
    "ISO offsets": {"when": zoned("%Y-%m-%dT%H:%M")},
    "other offsets": {"when": zoned("%d.%m.%Y %H:%M ")},
    "bare midnight": {"when": [cell.removesuffix(" 00:00+02:00") for cell in zoned("%Y-%m-%d %H:%M")]},
    "gaps": {"when": ["NA" if row % 5 == 2 else cell for row, cell in enumerate(spelt("%Y-%m-%dT%H:%M"))]},
}


@pytest.mark.parametrize("step", [1, -1], ids=["oldest first", "newest first"])
@pytest.mark.parametrize("kind", KINDS)
def test_the_order_survives(kind, step):
    run = fitted(Dataset.of(table(step, **KINDS[kind])))
    for each in (run, score(frozen(run), table(step, **KINDS[kind]))):
        line = timeline(each)
        timed = [row for row in range(N)[::step] if not np.isnan(line.values[row])]
        assert list(line.order[: len(timed)]) == timed and len(timed) >= 48
        assert shift(each).when == "2025-10-26 06:20"
        assert line.values[shift(each).row] == CLOCKS[STEP].timestamp()
        assert not any(note.kind == "time order" for note in each.notes)


def test_newest_first_rows_of_one_day_are_turned_too():
    run = fitted(Dataset.of(table(-1, day=spelt("%Y-%m-%d"))))
    assert list(timeline(run).order) == list(range(N))[::-1]


def test_a_duration_is_not_joined_to_the_dates():
    run = fitted(Dataset.of(table(day=spelt("%Y-%m-%d"), took=["1:30", "0:45"] * 30)))
    assert timeline(run).spell(0) == "2025-10-25"


@pytest.mark.parametrize("per_second", [1, 1e3, 1e9])
def test_unix_times_count_once_they_are_metadata(per_second):
    def with_column(name):
        X = np.c_[table().numbers, [moment.timestamp() * per_second for moment in MOMENTS]]
        return Dataset.of(table_of(X, ["a", "b", "c", name]))

    assert timeline(fitted(with_column("t"))) is None
    assert timeline(fitted(with_column("barcode"))) is None
    assert shift(fitted(with_column("t").with_role(["t"], Role.METADATA))).when == "2025-10-26 07:20"


def test_an_offset_means_the_same_in_any_spelling():
    eight = datetime(2026, 3, 25, 8, tzinfo=UTC).timestamp()
    for cell in ("25.3.2026 08:00 +01:00", "2026-03-25T08:00+01:00", "3/25/2026 8:00 AM -0530"):
        assert list(read_times(text_array([cell])).seconds) == [eight]


def test_offsets_decide_the_order_where_the_clocks_disagree():
    cells = [f"{m + timedelta(hours=row % 2):%d.%m.%Y %H:%M} +0{row % 2}:00" for row, m in enumerate(MOMENTS)]
    line = timeline(fitted(Dataset.of(table(when=cells))))
    assert list(line.values) == [moment.timestamp() for moment in MOMENTS]


def test_the_language_of_the_desktop_does_not_count(monkeypatch):
    """A German locale may not be installed, so the parser is made to know no English words."""
    parse = pd.to_datetime

    def without_english(cells, format, **options):
        return parse(cells, format=re.sub("%[bBp]", "Okt", format), **options)

    monkeypatch.setattr(pd, "to_datetime", without_english)
    times = read_times(text_array(["25-Oct-2025 6:00 PM", "October 26, 2025 12:20 am"]))
    assert list(times.seconds) == [MOMENTS[0].timestamp(), MOMENTS[19].timestamp()]


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (spelt("%Y-07-%d %H:%M"), "2025-07-26 02:00 follows 2025-07-26 02:40"),
        (spelt("%d-Okt-%Y %H:%M"), "60 cells that cannot be read as a time, such as '25-Okt-2025 18:00'"),
    ],
)
def test_a_note_says_why_the_order_is_lost(cells, words):
    run = fitted(Dataset.of(table(when=cells)))
    assert timeline(run) is None
    assert any(words in note for note in run.warnings)
