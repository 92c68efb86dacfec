import doctest
import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import robustlens
from robustlens.results.timeline import timeline
from tests.samples import assay, near_plane


def test_python_gives_the_files_of_the_command(command, assay_file, tmp_path):
    words = ["-k", 2, "--set", "alpha=0.8", "--transform", "log", "--ignore", "K", "--exclude-row", "3-4,9"]
    command("fit", assay_file, *words, "--seed", 5, "--out", tmp_path / "command")
    options = {"alpha": 0.8, "transform": ["log"], "ignore": "K", "exclude_row": ["3-4", np.int64(9)]}
    result = robustlens.fit(str(assay_file), n_components=2, seed=5, **options, out=tmp_path / "python")
    for name in ("samples.csv", "loadings.csv", "summary.json"):
        assert (tmp_path / "python" / name).read_bytes() == (tmp_path / "command" / name).read_bytes()
    written = pd.read_csv(tmp_path / "command" / "samples.csv")
    assert list(result.samples) == list(written) and np.allclose(result.samples.severity, written.severity)
    assert result.summary == json.loads((tmp_path / "command" / "summary.json").read_text("utf-8"))


def test_a_frame_is_fitted_saved_loaded_and_scored(tmp_path):
    table = assay().set_index("sample")
    result = robustlens.fit(table, n_components=np.int64(2), exclude="R05")
    assert result.samples.set_index("label").top_variable["R12"] == "Mg"
    for name in ("m.rlmodel", "p.rlproject", "r.xlsx"):
        result.export(tmp_path / name)
    pd.testing.assert_frame_equal(robustlens.load(tmp_path / "p.rlproject").samples, result.samples)
    later = robustlens.load(tmp_path / "m.rlmodel").score(table.iloc[:, ::-1]).samples
    assert list(later.label) == list(table.index)
    assert np.allclose(later.severity, result.score(table).samples.severity)


def test_an_array_gives_the_estimators_own_answer():
    X = near_plane(outliers=5)
    result = robustlens.fit(X, n_components=2, scale="none")
    assert np.allclose(result.samples.severity, robustlens.ROBPCA(n_components=2).fit(X).severity_)
    assert result.score(X[:7]).samples.outlier[:5].all()


def test_a_file_is_read_into_a_frame(assay_file):
    pd.testing.assert_frame_equal(robustlens.read(assay_file), assay().set_index("sample"), check_dtype=False)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"alpah": 0.8}, "'alpah'. Did you mean 'alpha'"),
        ({"trasnform": ["log"]}, "Did you mean 'transform'"),
        ({"method": "robca"}, "no method 'robca'"),
        ({"transform": "savgol:windw=5"}, "no setting 'windw'"),
        ({"scale": "big"}, "scale must be one of"),
    ],
)
def test_a_wrong_option_is_refused_by_name(options, cause):
    with pytest.raises(robustlens.InputError, match=cause):
        robustlens.fit(assay(), **options)


def test_a_result_prints_as_its_summary_and_shows_its_map_in_a_notebook():
    result = robustlens.fit(assay().assign(**{"<b>": 1.0}), n_components=2)
    assert "ROBPCA, 2 components" in str(result) and "flagged" in str(result)
    assert "image/png" in result._repr_html_() and "<b>" not in result._repr_html_()


def test_an_export_never_replaces_the_data(assay_file):
    with pytest.raises(robustlens.InputError, match="holds the data"):
        robustlens.fit(assay_file).export(assay_file)


def test_the_example_in_the_help_works():
    assert doctest.testmod(sys.modules[robustlens.fit.__module__]) == (0, 2)


def test_the_import_loads_neither_qt_nor_pandas():
    code = (
        "import sys, robustlens; robustlens.ROBPCA; sys.exit(bool({'PySide6', 'pandas'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("idle", "needed"),
    [({"window": 7}, {"transform": "savgol"}), ({"group_components": "a=1"}, {"by": "site"})],
)
def test_an_option_without_effect_draws_a_note(idle, needed):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 20))).assign(site=["a", "b"] * 20)
    assert any("had no effect" in note for note in robustlens.fit(table, **idle).run.warnings)
    assert not any("had no effect" in note for note in robustlens.fit(table, **idle, **needed).run.warnings)


@pytest.mark.parametrize(("keyword", "first"), [("month_first", "2026-03-01"), ("day_first", "2026-01-03")])
def test_the_order_of_day_and_month_is_a_keyword(keyword, first):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(12, 3)))
    table["date"] = [f"03/{number:02}/2026" for number in range(1, 13)]
    assert timeline(robustlens.fit(table, **{keyword: True}).run).spell(0) == first
