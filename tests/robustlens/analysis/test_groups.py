import numpy as np
import pandas as pd
import pytest

import robustlens
from algorithms import METHODS, InputError

SETTINGS = {"by": "kind", "n_components": 2, "scale": "none"}


def woods():
    """Three kinds with planes of their own. The first oak is really an ash, and the yews are too few."""
    rng = np.random.default_rng(0)
    sizes = {"oak": 120, "ash": 60, "elm": 40, "yew": 4}
    parts = [
        rng.normal(size=(n, 2)) @ rng.normal(size=(2, 8))
        + 0.2 * rng.normal(size=(n, 8))
        + 4 * rng.normal(size=8)
        for n in sizes.values()
    ]
    parts[0][0] = parts[1].mean(axis=0)
    table = pd.DataFrame(np.vstack(parts)).add_prefix("x")
    table.iloc[130, 3] = np.nan
    return table.assign(kind=np.repeat(list(sizes), list(sizes.values())))


@pytest.mark.parametrize("method", ["robpca", "lpp"])
def test_each_group_gets_the_result_of_a_fit_to_it_alone(method):
    table = woods()
    merged = robustlens.fit(table, by="kind", method=method).samples
    for kind in ("oak", "ash", "elm"):
        alone = robustlens.fit(table[table.kind == kind].reset_index(drop=True), method=method).samples
        for column in ("severity", "C1"):
            assert merged[column][table.kind == kind].to_numpy() == pytest.approx(alone[column].to_numpy())
        # The groups share one cell model, so only which samples have a reason is the same.
        assert list(merged.reason[table.kind == kind] != "") == list(alone.reason != "")


def test_a_mislabelled_sample_and_a_small_group_are_named():
    result = robustlens.fit(woods(), **SETTINGS)
    samples = result.samples
    assert (samples.outlier[0], samples.closest_group[0]) == (1, "ash")
    assert set(samples.verdict[-4:]) == {"not analysed"} and "yew, has no model" in samples.reason.iloc[-1]
    assert "1 (oak, but closer to ash)" in str(result) and "yew (4)" in str(result)
    assert set(result.loadings.group) == set(result.summary["groups"]) == {"oak", "ash", "elm"}


@pytest.mark.parametrize("method", METHODS)
def test_a_saved_model_holds_all_groups(method, tmp_path):
    table = woods()[:-4]
    result = robustlens.fit(table, **SETTINGS, method=method)
    for name in ("m.rlmodel", "p.rlproject"):
        result.export(tmp_path / name)
    pd.testing.assert_frame_equal(robustlens.load(tmp_path / "p.rlproject").samples, result.samples)
    model = robustlens.load(tmp_path / "m.rlmodel")
    stated, unstated = (model.score(new).samples for new in (table, table.drop(columns="kind")))
    assert stated.outlier[0] == 1 and unstated.outlier[0] == 0
    assert (unstated.closest_group == table.kind)[1:].mean() > 0.97
    assert "none for fir" in str(model.score(table[:1].assign(kind="fir")))


def test_a_column_without_groups_is_refused():
    with pytest.raises(InputError, match="'x0' must hold from 2 to 60 groups"):
        robustlens.fit(woods(), by="x0")
