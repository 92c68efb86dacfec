"""The estimators, as users of scikit-learn and of `help` meet them."""

import doctest
import pickle
import subprocess
import sys
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from sklearn import config_context, decomposition
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import RobustScaler

from algorithms import METHODS, PCA, ROBPCA, InputError
from algorithms.params import declared, param
from tests.samples import near_plane


@pytest.fixture
def table():
    return pd.DataFrame(near_plane(outliers=10), columns=list("abcdef")).rename(index="S{}".format)


@pytest.mark.parametrize("method", METHODS.values())
def test_help_lists_what_there_is_and_its_example_runs(method, table):
    example = doctest.DocTestParser().get_doctest(method.__doc__, {}, method.__name__, None, 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted and not failed
    assert all(f"\n{name} : " in method.__doc__ for name in declared(method))
    assert method.citation in " ".join(method.__doc__.split()).replace("- ", "-")
    model = method(random_state=None).fit(table)
    assert all(hasattr(model, name) for name in method.attributes)


def test_a_method_from_elsewhere_may_cite_in_plain_text():
    @dataclass(kw_only=True, eq=False)
    class Mine(PCA):
        citation = "Unpublished"
        twist: float = param("Twist", default=0.5, low=0, high=1, help="How far to turn.")

    assert "twist : a number from 0 to 1, default 0.5\n    How far to turn." in Mine.__doc__
    assert "Unpublished" in Mine.__doc__ and Mine.__doc__.count("Parameters") == 1


def test_a_citation_keeps_its_parts():
    citation = pickle.loads(pickle.dumps(PCA.citation))
    assert citation == "Jolliffe (2002), Principal Component Analysis, 2nd edition, Springer."
    assert citation.short == "Jolliffe 2002"


@pytest.mark.parametrize("use", ["transform", "predict", "score_samples", "decision_function"])
@pytest.mark.parametrize("names", [list("abcdef"), [400, 402, 404, 406, 408, 410]])
def test_other_columns_are_refused(table, names, use):
    table.columns = names
    apply = getattr(PCA().fit(table), use)
    assert np.allclose(apply(table), apply(table.to_numpy()))
    with pytest.raises(InputError, match="same order"):
        apply(table[names[::-1]])
    with pytest.raises(InputError, match=f"Missing: {names[0]!r}. Not in the fit: 'z'"):
        apply(table.rename(columns={names[0]: "z"}))


def test_a_refit_to_an_array_forgets_the_names(table):
    model = PCA().fit(table)
    assert list(model.feature_names_in_) == list("abcdef")
    assert not hasattr(model.fit(table.to_numpy()), "feature_names_in_")


def test_the_scores_of_oddness_agree_with_the_flags(table):
    model = ROBPCA(n_components=2)
    assert np.array_equal(model.fit_predict(table) == -1, model.outliers_)
    assert np.allclose(model.score_samples(table), -model.severity_)
    assert np.array_equal(model.decision_function(table) < 0, model.outliers_)


def test_a_cloned_pipeline_gives_a_labelled_table(table):
    pipeline = clone(make_pipeline(RobustScaler(), PCA(n_components=2)).set_output(transform="pandas"))
    for scores in pipeline.fit_transform(table), pipeline.transform(table):
        assert list(scores) == list(pipeline.get_feature_names_out()) == ["C1", "C2"]
        assert scores.index.equals(table.index)


def test_the_global_choice_of_output_holds_unless_the_estimator_has_its_own(table):
    with config_context(transform_output="pandas"):
        assert PCA().fit_transform(table).index.equals(table.index)
        assert list(PCA(n_components=2).fit(table).transform(table)) == ["C1", "C2"]
        assert isinstance(PCA().set_output(transform="default").fit_transform(table), np.ndarray)
    assert isinstance(PCA().fit_transform(table), np.ndarray)


@pytest.mark.parametrize("error", [InputError, NotFittedError])
def test_use_before_a_fit_is_caught_as_either_error(table, error):
    with pytest.raises(error, match="call fit first"):
        PCA().transform(table)


def test_scores_map_back_to_the_variables():
    X = near_plane() * [1, 10, 100, 1, 1, 1] + 50
    ours = PCA(n_components=2).fit(X)
    theirs = decomposition.PCA(2).fit(X)
    assert np.allclose(
        ours.inverse_transform(ours.transform(X)), theirs.inverse_transform(theirs.transform(X))
    )
    whole = ROBPCA(n_components=6, matrix="correlation").fit(X)
    assert np.allclose(whole.inverse_transform(whole.transform(X)), X)
    with pytest.raises(InputError, match="2 component"):
        ours.inverse_transform(X)


def test_only_python_may_leave_the_seed_open():
    with pytest.raises(InputError, match="whole number"):
        declared(ROBPCA)["random_state"].parse("random_state", "auto")


def test_neither_pandas_nor_scikit_learn_is_imported():
    code = """
import contextlib, sys, algorithms
with contextlib.suppress(algorithms.InputError):
    algorithms.PCA().predict([[1, 2]])
algorithms.PCA().fit_transform([[1, 2], [3, 5], [4, 4], [7, 1]])
sys.exit(bool({'pandas', 'sklearn'} & set(sys.modules)))
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
