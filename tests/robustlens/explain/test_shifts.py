from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
from robustlens.explain.shifts import shift

from algorithms import InputError
from robustlens.analysis.fitting import execute
from robustlens.analysis.models import frozen
from robustlens.analysis.scoring import score
from robustlens.data.dataset import Dataset
from robustlens.data.table import table_of, text_array
from robustlens.data.times import read_times
from robustlens.examples import EXAMPLES, load_example
from robustlens.inspection.findings import findings
from robustlens.recipe import Recipe
from robustlens.results.samples import Lineup
from robustlens.results.timeline import timeline

START = datetime(2026, 3, 5, tzinfo=UTC)


def stamps(n, form="%Y-%m-%d %H:%M", minutes=3):
    return [(START + timedelta(minutes=minutes * row)).strftime(form) for row in range(n)]


def noise(n):
    return np.random.default_rng(0).normal(size=(n, 4))


def fitted(X, times, **settings):
    return execute(Dataset.of(table_of(X, time=times)), Recipe(parameters={"n_components": 2}, **settings))


@pytest.mark.parametrize(
    "form",
    [
        "%Y-%m-%dT%H:%M:%S+01:00",
        "%Y/%m/%d %H:%M",
        "%d.%m.%Y %H:%M",
        "%m/%d/%Y %I:%M:%S %p",
        "%d-%b-%y %H:%M",
        "%B %d, %Y %H:%M",
        "%d/%m/%y %H:%M",
    ],
)
def test_usual_spellings_give_the_same_times(form):
    times = read_times(text_array([*stamps(60, form, 420), ""]))
    np.testing.assert_array_equal(times.seconds, [*(START.timestamp() + 25_200 * np.arange(60)), np.nan])
    assert not times.ambiguous


def test_times_of_day_run_past_midnight():
    assert list(read_times(text_array(["23:00", "23:30", "0:15"])).seconds) == [82_800, 84_600, 87_300]


def test_doubt_about_day_and_month_is_told_and_settled_for_new_samples_too():
    times = stamps(40, "%d/%m/%Y %H:%M")
    assert any("Day and month" in note for note in fitted(noise(40), times).warnings)
    run = fitted(noise(40), times, day_first=False)
    assert not timeline(run).ambiguous and timeline(run).spell(1) == "2026-05-03 00:03"
    model = frozen(fitted(noise(40), stamps(40, "%m/%d/%Y", 1440)))
    assert timeline(score(model, table_of(noise(1), time=["05/04/2026"]))).spell(0) == "2026-05-04"


def test_a_column_of_words_cannot_order_the_samples():
    with pytest.raises(InputError, match="'time' holds neither"):
        fitted(noise(40), ["early", "late"] * 20, time="time")


def test_dates_are_the_label_only_if_nothing_else_serves():
    assert Dataset.of(table_of(noise(3), time=stamps(3), batch=list("abc"))).label == "batch"
    assert Dataset.of(table_of(noise(3), time=stamps(3))).label == "time"


@pytest.mark.parametrize(("n", "start"), [(300, 160), (300, 280), (9000, 5003)])
def test_a_shift_is_dated_in_shuffled_rows_with_gaps_and_a_wild_value(n, start):
    X = noise(n)
    order = np.random.default_rng(1).permutation(n)
    X[start:, 2] += 12
    X[5, 2] = 1e6
    X[10:20, 2] = np.nan
    found = shift(fitted(X[order], np.array(stamps(n))[order].tolist(), time="time"))
    assert (order[found.row], found.when, found.variables) == (start, stamps(n)[start], ("V3",))
    assert sorted(order[found.rows]) == list(range(start, n))


def test_a_wild_value_in_a_steady_process_is_no_shift():
    X = noise(30)
    X[-1] = 1e6
    assert shift(fitted(X, stamps(30))) is None


def test_known_good_folds_follow_the_times_and_not_the_rows():
    X = noise(100).cumsum(axis=0)
    order = np.random.default_rng(1).permutation(100)
    run = fitted(X, stamps(100), known_good=True)
    mixed = fitted(X[order], np.array(stamps(100))[order].tolist(), known_good=True, time="time")
    np.testing.assert_allclose(mixed.distances, run.distances[order])
    assert not np.allclose(fitted(X, ["x"] * 100, known_good=True).distances, run.distances)


def test_the_example_leads_with_its_shift():
    first = findings(Lineup(execute(load_example("reactor"), EXAMPLES["reactor"].recipe))).listed[0]
    assert "2026-03-05 08:00" in first.sentence and "coolant" in first.sentence
    assert list(first.rows) == list(range(160, 240))
