"""What every registered method promises."""

import numpy as np
import pytest
from sklearn.utils.estimator_checks import check_estimator

from algorithms import METHODS, InputError
from algorithms.params import declared
from tests.samples import near_plane


@pytest.fixture(params=METHODS)
def method(request):
    return METHODS[request.param]


@pytest.mark.filterwarnings("ignore:Estimator .* does not inherit")
def test_scikit_learns_checks(method):
    results = check_estimator(method(), on_fail=None, on_skip=None)
    assert {r["check_name"]: str(r["exception"]) for r in results if r["status"] == "failed"} == {}
    assert sum(r["status"] == "passed" for r in results) > 30


def test_the_same_seed_gives_the_same_result_whether_watched_or_not(method):
    X = near_plane(outliers=10)
    first = method().fit(X)
    second = method().fit(X, progress=lambda report: None)
    assert np.array_equal(first.components_, second.components_)
    assert np.array_equal(first.severity_, second.severity_)


def test_training_rows_are_judged_as_they_would_be_later(method):
    X = near_plane(outliers=10)
    model = method(n_components=2).fit(X)
    assert np.array_equal(model.predict(X) == -1, model.outliers_)
    assert model.predict(np.full((1, 6), 500.0)).tolist() == [-1]


def test_iterations_are_previewed_and_every_report_can_cancel(method):
    X = near_plane()
    reports = []
    method(n_components=2).fit(X, progress=reports.append)
    assert [report.preview.scores.shape for report in reports if report.preview][-1] == (200, 2)
    for last in (0, len(reports) // 2, len(reports) - 1):
        remaining = iter(range(last))
        with pytest.raises(ZeroDivisionError):
            method(n_components=2).fit(X, progress=lambda _, left=remaining: 1 / (next(left, -1) + 1))


def test_one_component(method):
    assert method(n_components=1).fit_transform(near_plane()).shape == (200, 1)


def test_too_many_components_are_lowered_to_the_rank(method):
    model = method(n_components=5).fit(near_plane(p=3) @ np.random.default_rng(0).normal(size=(3, 7)))
    assert model.components_.shape == (3, 7) and any("rank" in note for note in model.warnings_)


def test_invalid_parameters_are_refused_by_name(method):
    for name in declared(method):
        for value in (-1, "nonsense", float("nan")):
            with pytest.raises(InputError, match=name):
                method(**{name: value}).fit(near_plane())
