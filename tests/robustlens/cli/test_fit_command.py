import json

import numpy as np
import pandas as pd
import pytest

from algorithms import ROBPCA
from robustlens.examples import EXAMPLES
from tests import samples


def results(folder):
    summary = json.loads((folder / "summary.json").read_text(encoding="utf-8"))
    return pd.read_csv(folder / "samples.csv", dtype={"label": str}).set_index("label"), summary


def test_the_planted_outliers_get_their_verdicts(command, assay_file, tmp_path):
    status, printed = command("fit", assay_file, "-k", 2, "--out", tmp_path / "out")
    table, summary = results(tmp_path / "out")
    assert status == 0 and "ROBPCA, 2 components" in printed and summary["scale"] == "robust"
    assert table.verdict["R12"] == "orthogonal outlier" and table.verdict["R30"].endswith("leverage")
    assert set(table.index[table.tier == "clear"]) == {"R12", "R30"}
    assert list(table.kiln) == list(samples.assay().kiln)


def test_spectra_stay_unscaled_and_files_hold_full_precision(command, tmp_path):
    spectra = samples.spectra().round(5)
    spectra.to_csv(tmp_path / "in.tsv", sep="\t", index=False)
    command("fit", tmp_path / "in.tsv", "-k", 2, "--out", tmp_path)
    model = ROBPCA(n_components=2).fit(spectra.iloc[:, 1:])
    loadings = pd.read_csv(tmp_path / "loadings.csv", index_col="variable")
    assert results(tmp_path)[0].severity.to_numpy() == pytest.approx(model.severity_, rel=1e-10)
    assert np.allclose(loadings.T, model.components_, atol=1e-12) and loadings.index[0] == 400


@pytest.mark.parametrize("key", EXAMPLES)
def test_every_example_runs(command, key, tmp_path):
    assert command("fit", "--example", key, "--out", tmp_path)[0] == 0
    assert results(tmp_path)[0].severity.notna().mean() > 0.95


def test_the_generated_example_shows_all_four_verdicts(command, tmp_path):
    command("fit", "--example", "verdicts", "--out", tmp_path)
    usual = results(tmp_path)[0].groupby("planted").verdict.agg(lambda verdicts: verdicts.mode()[0])
    assert usual.to_dict() == {
        "regular": "regular",
        "far along the plane": "good leverage",
        "off the plane": "orthogonal outlier",
        "far and off": "bad leverage",
    }


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--set", "alpha=2"], "alpha must be a number from 0.5 to 1"),
        (["--set", "colour=red"], "no parameter 'colour'"),
        (["--ignore", "mg"], "no column 'mg'"),
        (["-k", "two"], "n_components must be a whole number"),
        (["--fast"], "--fast"),
    ],
)
def test_bad_options_are_refused_by_name(command, assay_file, tmp_path, options, cause):
    status, printed = command("fit", assay_file, "--out", tmp_path / "out", *options)
    assert status == 2 and cause in printed and not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("a,b\n1,2\n", "3 rows"),
        ("a,b\nx,y\nz,w\nu,v\n", "numeric"),
        ("a,b\n" + "1,2\n" * 9, "identical"),
    ],
)
def test_nothing_to_analyse(command, tmp_path, text, cause):
    (tmp_path / "in.csv").write_text(text)
    status, printed = command("fit", tmp_path / "in.csv", "--out", tmp_path / "out")
    assert status == 2 and cause in printed


def test_an_unwritable_folder_is_named(command, assay_file):
    status, printed = command("fit", assay_file, "--out", assay_file / "out")
    assert status == 2 and "Cannot write" in printed
