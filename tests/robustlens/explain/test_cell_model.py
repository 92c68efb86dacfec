import numpy as np
import pandas as pd
import pytest

import robustlens
from robustlens.analysis.fitting import execute
from robustlens.data.dataset import Dataset
from robustlens.data.edits import Edit
from robustlens.data.table import table_of
from robustlens.explain.evidence import evidence
from robustlens.explain.sentences import reasons
from robustlens.explain.suspects import cell_scores, suspects
from robustlens.recipe import Recipe


def table(n=200, p=8, seed=0):
    rng = np.random.default_rng(seed)
    mixing = np.random.default_rng(0).uniform(0.5, 1.5, size=(2, p)) * [[1], [-1]] ** np.arange(p)
    return 100 + 5 * rng.normal(size=(n, 2)) @ mixing + rng.normal(size=(n, p))


def fitted(X, **recipe):
    return execute(Dataset.of(table_of(X)), Recipe(**{"parameters": {"n_components": 2}} | recipe))


def listed(run):
    found = suspects(run)
    return list(zip(found.rows.tolist(), found.columns.tolist(), strict=True))


def reason(run, row):
    return reasons(run, np.array([row]))[1][0]


@pytest.mark.parametrize("method", ["robpca", "pca", "lpp"])
def test_a_wild_value_takes_the_blame_and_gets_its_true_value(method):
    X = table()
    true = X[3, 5]
    X[3, 5] *= 10
    run = fitted(X, method=method)
    assert listed(run) == [(3, 5)]
    assert suspects(run).expected[0] == pytest.approx(true, abs=4)
    assert evidence(run, np.array([3])).expected[0, 5] == pytest.approx(suspects(run).expected[0], abs=0.5)
    assert cell_scores(run, np.array([3]))[0, 5] == pytest.approx(suspects(run).z[0])
    assert not run.flagged[3] or reason(run, 3).startswith(f"V6 is {X[3, 5]:.0f}, where about")


def test_a_reason_names_up_to_three_values_or_none():
    X = table(p=12)
    X[0, :4] += 70, 80, 90, 100
    run = fitted(X)
    assert reason(run, 0).count("is expected") == 3
    assert set(suspects(run).odd[suspects(run).rows == 0]) == {True}
    assert any("no single value is to blame" in words for words in reasons(run, np.arange(len(X)))[1])


def test_a_row_that_is_not_flagged_is_searched_too():
    X = np.exp(table() / 5 - 20)
    row = int(X.sum(axis=1).argmin())
    X[row, 2] /= 100
    run = fitted(X)
    assert not run.flagged[row] and listed(run)[0] == (row, 2)


def test_a_whole_batch_in_the_wrong_unit_is_listed():
    X = table()
    X[:30, 2] *= 1000
    assert sorted(listed(fitted(X))) == [(row, 2) for row in range(30)]


def test_a_confirmed_value_is_no_suspect_and_another_edit_is_judged():
    X = table()
    X[3, 5] *= 10
    edits = Edit(3, "V6", X[3, 5]), Edit(9, "V1", 5.0)
    for method in ("robpca", "cellwise"):
        cells = listed(fitted(X, edits=edits, method=method))
        assert (9, 0) in cells and (3, 5) not in cells


def test_excluded_rows_are_searched_and_gaps_are_no_suspects():
    X = table()
    X[3, 5] *= 10
    X[3:20, 1] = np.nan
    run = fitted(X, excluded={3: ""})
    assert listed(run) == [(3, 5)]
    assert evidence(run, np.arange(3, 20)).expected[:, 1] == pytest.approx(table()[3:20, 1], abs=5)


def test_the_rare_value_of_a_two_valued_variable_is_a_reason_but_no_suspect():
    X = np.column_stack([table(2500), np.arange(2500) == 1])
    run = fitted(X)
    assert reason(run, 1).startswith("V9 is 1, where about 0 ")
    assert 8 not in suspects(run).columns


def test_with_groups_a_slip_is_judged_by_its_own_and_is_no_sign_of_another():
    X = np.vstack([table(60), 100 + 8 * (table(60, seed=1) - 100) + [900, 0, 0, 0, 0, 0, 0, 0]])
    X[3, 0] *= 10
    result = robustlens.fit(pd.DataFrame(X).add_prefix("x").assign(kind=["a"] * 60 + ["b"] * 60), by="kind")
    assert result.run.clear[3] and result.run.closest[3] == 1
    assert listed(result.run)[0] == (3, 0)
    assert not any("row 4 " in note.text for note in result.run.notes if note.kind == "wrong group")


@pytest.mark.parametrize("method", ["robpca", "cellwise"])
def test_a_saved_model_finds_a_gross_value_whatever_its_batch(method, tmp_path):
    robustlens.fit(table(), method=method).export(tmp_path / "m.rlmodel")
    model = robustlens.load(tmp_path / "m.rlmodel")
    new = table(50, seed=1)
    new[0, 4] *= 100
    among, alone = (model.score(rows).run for rows in (new, new[:1]))
    assert listed(among)[0] == listed(alone)[0] == (0, 4)
    assert suspects(among).z[0] == pytest.approx(suspects(alone).z[0])


def test_cellwise_lists_a_tenth_of_wrong_cells_but_not_a_long_tail():
    rng = np.random.default_rng(0)
    wrong = rng.random((200, 8)) < 0.1
    found = suspects(fitted(table() + 50 * wrong, method="cellwise"))
    assert wrong[found.rows, found.columns].sum() >= 0.95 * wrong.sum()
    X = table()
    X[:, 0] += 3 * rng.laplace(size=200) ** 3
    run = fitted(X, method="cellwise")
    own = run.model.parts[0].judge.cells(run.prepared(np.arange(200))).flagged
    assert np.count_nonzero(suspects(run).columns == 0) < 0.7 * own[:, 0].sum()


@pytest.mark.parametrize(("n", "p"), [(19, 5), (50, 2), (30, 201)])
def test_other_shapes_keep_the_reasons_of_the_method(n, p):
    X = np.random.default_rng(0).normal(size=(n, p))
    X[0, 1] = 90
    run = fitted(X, parameters={"n_components": 1})
    assert run.model.cells is None and reason(run, 0).startswith("V2 is 90")
