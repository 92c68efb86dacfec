import json

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist

import robustlens
from algorithms import LPP, LPPL1, LPPMCC, InputError
from robustlens.report.command import commands_for
from robustlens.report.methods import methods_paragraph


@pytest.fixture
def table():
    """The kinds differ in x0 alone, and louder clusters in x1 cut across them."""
    rng = np.random.default_rng(0)
    kind = np.arange(60) % 2
    X = rng.normal(size=(60, 4))
    X[:, 0] = 0.1 * X[:, 0] + kind
    X[:, 1] += 4 * (np.arange(60) % 3)
    return pd.DataFrame(X).add_prefix("x").assign(kind=kind + 1.0, site=["a"] * 30 + ["b"] * 30)


def fit(table, **options):
    return robustlens.fit(table, **{"method": "lpp-mcc", "classes": "kind", "scale": "none"} | options)


@pytest.mark.parametrize("method", [LPP, LPPL1, LPPMCC])
def test_ties_are_the_nearest_of_the_class_and_the_flags_stay(table, method):
    X = table.iloc[:, :4].to_numpy()
    y = table.kind.to_numpy()
    model = method(graph="classes", n_neighbors=3)
    model.fit_transform(X, y)
    gaps = np.where(y[:, None] == y, cdist(X, X), np.inf)
    expected = {frozenset((row, other)) for row in range(60) for other in gaps[row].argsort()[1:4]}
    assert set(map(frozenset, model.fit_.edges)) == expected
    assert model.severity_ == pytest.approx(method(n_neighbors=3).fit(X).severity_)


def test_classes_turn_the_projection_to_what_separates_them(table):
    assert abs(fit(table, k=1, n_neighbors=29).loadings.iloc[0, 0]) > 0.95
    assert abs(fit(table, k=1, classes=None, ignore="kind").loadings.iloc[0, 0]) < 0.5


@pytest.mark.parametrize(
    ("y", "words"), [(None, "needs the class"), ([1, 2], "for each of the 60"), (range(60), "share a class")]
)
def test_unusable_classes_are_refused(table, y, words):
    with pytest.raises(InputError, match=words):
        LPP(graph="classes").fit(table.iloc[:, :4], y)


@pytest.mark.parametrize("gap", [None, np.nan, pd.NA, ""])
def test_missing_classes_are_no_class(table, gap):
    model = LPPMCC(graph="classes").fit(table.iloc[:, :4], [gap] * 4 + list(table.kind[4:]))
    assert model.fit_.edges.min() == 4 and "4 of 60 samples have no class" in " ".join(model.warnings_)
    assert np.isfinite(model.weights_).all()


def test_classes_follow_their_rows_through_exclusions_gaps_and_groups(table):
    table.loc[[10, 11], "kind"] = np.nan
    table.loc[20, "x2"] = np.nan
    edges = fit(table, exclude_row=[1, 4, 5]).run.edges
    assert not {0, 3, 4, 10, 11} & set(edges.ravel()) and not (edges.sum(axis=1) % 2).any()
    run = fit(table, by="site", k=1, exclude_row=1, stability=True).run
    second = table[30:]
    alone = LPPMCC(n_components=1, graph="classes").fit(second.iloc[:, :4], second.kind)
    assert run.model.parts[1].projection.components == pytest.approx(alone.components_)
    assert np.isfinite(run.stability).all()


def test_a_saved_model_needs_no_classes(table, tmp_path):
    result = fit(table)
    result.export(tmp_path / "m.rlmodel")
    for new in (table, table.drop(columns="kind")):
        scored = robustlens.load(tmp_path / "m.rlmodel").score(new).run
        assert scored.scores == pytest.approx(result.run.scores)
        assert "own class, as given by kind" in methods_paragraph(scored)


def test_the_reports_command_repeats_the_classes(table, command, tmp_path):
    table.to_csv(tmp_path / "in.csv", index=False)
    (words,) = commands_for(fit(tmp_path / "in.csv").run)
    assert command(*words[1:-1], tmp_path)[0] == 0
    summary = json.loads((tmp_path / "summary.json").read_text())
    assert (summary["classes"], summary["parameters"]["graph"]) == ("kind", "classes")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"method": "robpca"}, "cannot use classes"),
        ({"classes": "knid"}, "Did you mean 'kind'"),
        ({"classes": None, "graph": "classes"}, "--classes"),
        ({"graph": "neighbours"}, "not both"),
    ],
)
def test_options_that_do_not_fit_are_refused(table, options, words):
    with pytest.raises(InputError, match=words):
        fit(table, **options)
