import numpy as np
import pandas as pd
import pytest

from robustlens.analysis.batches import score_batches, streamed
from robustlens.analysis.fitting import execute
from robustlens.analysis.models import frozen
from robustlens.analysis.scoring import options_for, score
from robustlens.checks.alarms import alarms
from robustlens.data.dataset import Dataset
from robustlens.inspection.details import of_sample
from robustlens.inspection.findings import findings
from robustlens.plots.course import course
from robustlens.readers import read_table
from robustlens.recipe import Recipe
from robustlens.report.blocks import Text
from robustlens.report.content import _blocks
from robustlens.report.findings import when_taken
from robustlens.report.methods import methods_paragraph
from robustlens.results.samples import Lineup


def readings(n=400, seed=1):
    values = np.random.default_rng(seed).normal(size=(n, 4))
    table = pd.DataFrame(values, columns=["flow", "level", "heat", "speed"])
    return table.assign(time=pd.date_range("2026-03-01", periods=n, freq="h"))


def faulty(*stretches):
    """The other samples are calm, so that none is flagged by chance."""
    table = readings()
    table.iloc[:, :4] *= 0.3
    for rows in stretches:
        table.loc[rows, "level"] += 30
    return table


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    def read(table):
        path = tmp_path_factory.mktemp("alarms") / "readings.csv"
        table.to_csv(path, index=False)
        return read_table(path)

    return read


@pytest.fixture(scope="module")
def model(read):
    recipe = Recipe(method="pca", parameters={"n_components": 2, "level": 0.995}, known_good=True)
    return frozen(execute(Dataset.of(read(readings(seed=0))), recipe))


def spans(run):
    return [(alarm.rows[0], alarm.rows[-1]) for alarm in alarms(run)]


@pytest.mark.parametrize(
    ("stretches", "expected"),
    [
        ([], []),
        ([range(100, 115)], []),
        ([range(100, 120)], [(100, 119)]),
        ([range(100, 150), range(170, 200)], [(100, 199)]),
        ([range(100, 150), range(200, 250)], [(100, 149), (200, 249)]),
        ([[90], range(100, 150)], [(100, 149)]),
    ],
)
def test_short_lapses_are_bridged_and_short_bursts_are_no_alarm(model, read, stretches, expected):
    assert spans(score(model, read(faulty(*stretches)))) == expected


def test_an_alarm_speaks_for_its_samples_and_for_its_shift(model, read):
    run = score(model, read(faulty(range(240, 400))))
    first, *others = findings(Lineup(run)).listed
    assert first.rows.tolist() == list(range(240, 400))
    assert first.sentence == (
        "An alarm begins at 2026-03-11 00:00 (row 241) and lasts 7 days, to the last sample: "
        "all 160 samples are flagged. It shows most in level (higher than expected)."
    )
    assert all(entry.rows.max() < 240 for entry in others if "suspect" not in entry.name)
    assert first.sentence in run.warnings
    opening = [
        block.text for block, _ in zip(_blocks(run), range(5), strict=False) if isinstance(block, Text)
    ]
    assert opening[-1] == first.sentence


def test_times_give_the_order_and_without_them_there_is_no_alarm(model, read):
    table = faulty(range(100, 150))
    assert spans(score(model, read(table[::-1]))) == [(299, 250)]
    assert not alarms(score(model, read(table.drop(columns="time"))))


def test_files_are_one_series_unless_they_overlap(model, read):
    table = faulty(range(100, 130))
    assert spans(score_batches(model, [read(table[:115]), read(table[115:])])) == [(100, 129)]
    run = score_batches(model, [read(readings(seed=2)), read(table)])
    assert [alarm.rows.tolist() for alarm in alarms(run)] == [list(range(500, 530))]


@pytest.mark.parametrize("step", [1, -1])
def test_pieces_give_the_same_alarm_as_the_whole(model, read, tmp_path, step):
    table = faulty(range(100, 150), range(170, 300))[::step]
    files = [tmp_path / f"{start}.csv" for start in range(5)]
    for place, path in enumerate(files):
        table[80 * place : 80 * (place + 1)].to_csv(path, index=False)
    [whole] = alarms(score(model, read(table)))
    runs = list(streamed(model, files, options_for(model), lambda _: None, None))
    assert len(runs) > 2
    assert [note.text for note in runs[-1].notes if note.kind == "alarm"] == [whole.sentence]


def test_a_fit_follows_each_group_and_skips_excluded_samples(read):
    table = faulty(range(100, 160, 2)).assign(line=["A", "B"] * 200)
    recipe = Recipe(by="line", parameters={"n_components": 1}, excluded={100: ""})
    [alarm] = alarms(execute(Dataset.of(read(table)), recipe))
    assert alarm.group == "A" and alarm.variables == ["level"]
    assert 100 not in alarm.rows and set(range(102, 160, 2)) <= set(alarm.rows) and not np.any(alarm.rows % 2)


def test_the_chart_cuts_out_a_long_wait_and_its_ticks_stay_true(model, read):
    earlier = pd.date_range("2025-01-01", periods=400, freq="h")
    fit = execute(Dataset.of(read(readings().assign(time=earlier))), Recipe(method="pca"))
    along = course(Lineup(fit, score(model, read(readings()))))
    assert np.ptp(along.x) < 1000 * 3600
    ticks = {name: at for at, name in along.ruler(along.reach, 60)}
    assert ticks["2025-01-02"] == pytest.approx(along.x[24], abs=1)
    assert ticks["2026-03-02"] == along.x[424]


def test_a_report_dates_a_failure_that_has_another_name(model, read):
    run = score(model, read(readings()), label=None)
    named = score(model, read(readings().assign(id=[f"S{row}" for row in range(400)])), label="id")
    assert when_taken(named, 25) == "S25, 2026-03-02 01:00"
    assert when_taken(run, 25).count("2026-03-02") == 1


def test_a_forecast_needs_no_times_and_is_drawn_beside_its_variable(read):
    known = Dataset.of(read(readings(seed=0).drop(columns="time")))
    model = frozen(execute(known, Recipe(method="forecast", known_good=True)))
    table = faulty(range(240, 400)).drop(columns="time")
    run = score(model, read(table))
    assert alarms(run)[0].start.when == "row 241"
    plot = of_sample(Lineup(run), 240).plots[0]
    forecast, observed = plot.layers[:2]
    assert plot.title.startswith("level") and np.allclose(observed.y, table.level[201:241])
    assert np.abs(forecast.y).max() < 1
    assert "autoregression" in methods_paragraph(run) and "alone" not in methods_paragraph(run)
