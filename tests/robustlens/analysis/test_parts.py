"""No model poses as one of its groups."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest

import robustlens
from algorithms import InputError
from robustlens.report.command import command_for
from robustlens.steps import STEPS, Step


def two_kinds(names=("flat", "deep")):
    """The first kind lies near a line, the second near a space of three dimensions."""
    rng = np.random.default_rng(1)
    parts = [
        rng.normal(size=(n, k)) @ rng.normal(size=(k, 8)) * 3 + 0.1 * rng.normal(size=(n, 8)) + 20 * k
        for n, k in ((90, 1), (45, 3))
    ]
    return pd.DataFrame(np.vstack(parts)).add_prefix("x").assign(kind=np.repeat(names, (90, 45)))


def test_a_model_with_groups_has_no_limits_of_its_own():
    run = robustlens.fit(two_kinds(), by="kind", scale="none").run
    assert [len(view.rows) for view in run.views if view.part.group == "flat"] == [90]
    with pytest.raises(InputError, match="Each group of kind"):
        _ = run.limits
    plain = robustlens.fit(two_kinds(), n_components=2).run
    assert plain.model.k == 2 and plain.limits is plain.model.parts[0].limits


def test_a_group_is_as_stable_as_it_would_be_alone():
    table = two_kinds()
    together = robustlens.fit(table, by="kind", scale="none", stability=True).samples
    alone = robustlens.fit(table[:90], scale="none", stability=True).samples
    assert list(together.stability[:90]) == list(alone.stability)


def test_each_group_can_have_its_own_components_and_the_command_says_so():
    result = robustlens.fit(two_kinds(), by="kind", group_components=["flat=2", "deep=4"])
    assert {name: each["components"] for name, each in result.summary["groups"].items()} == {
        "flat": 2,
        "deep": 4,
    }
    assert "--group-components deep=4" in command_for(result.run).replace("'", "").replace('"', "")
    with pytest.raises(InputError, match="no group wide"):
        robustlens.fit(two_kinds(), by="kind", group_components="wide=2")


def test_the_note_on_small_samples_counts_the_rows_of_a_group():
    notes = robustlens.fit(two_kinds(), by="kind", n_components=3).summary["warnings"]
    assert any("a few samples in deep (45)," in note for note in notes)


def test_new_samples_without_their_group_draw_a_note():
    result = robustlens.fit(two_kinds(), by="kind")
    scored = result.score(two_kinds().drop(columns="kind"))
    assert any("no column kind" in note for note in scored.summary["warnings"])


def test_a_group_that_is_spelt_as_another_number_is_found():
    result = robustlens.fit(two_kinds(("1.0", "0.50")), by="kind")
    scored = result.score(two_kinds(("0.5", "1")))  # the other way round, so none is in its closest group
    assert scored.samples.outlier.all()
    assert any("0.5 as 0.50" in note for note in scored.summary["warnings"])


@pytest.mark.parametrize("what", ["prepared", "corrected"])
def test_a_variable_that_a_group_never_measured_stays_empty(what, tmp_path):
    table = two_kinds()
    table.loc[:89, "x3"] = np.nan
    robustlens.fit(table, by="kind").export(tmp_path / "out.csv", what)
    assert list(pd.read_csv(tmp_path / "out.csv").x3.isna()) == [True] * 90 + [False] * 45


def test_patterns_count_no_excluded_row():
    table = two_kinds()[:90].copy()
    table.loc[:5, "x2"] += 9
    assert robustlens.fit(table, n_components=1).samples.pattern[:6].notna().all()
    assert robustlens.fit(table, n_components=1, exclude_row="1-6").samples.pattern[:6].isna().all()


def test_a_step_may_learn_a_matrix(tmp_path, monkeypatch):
    @dataclass(frozen=True, kw_only=True)
    class Turn(Step):
        key = "turn"
        title = "Turn"
        summary = "Turn to the principal axes."

        def fit(self, X, layout):
            return np.linalg.eigh(np.cov(X.T))[1]

        def apply(self, X, layout, learned):
            return X @ learned

    monkeypatch.setitem(STEPS, "turn", Turn)
    table = two_kinds()
    result = robustlens.fit(table, transform="turn")
    result.export(tmp_path / "m.rlmodel")
    scored = robustlens.load(tmp_path / "m.rlmodel").score(table)
    assert list(scored.samples.C1) == pytest.approx(list(result.samples.C1))


def test_matched_columns_are_in_the_notes_and_the_command(tmp_path, command):
    table = two_kinds()
    result = robustlens.fit(table)
    result.export(tmp_path / "m.rlmodel")
    table.rename(columns={"x1": "first"}).to_csv(tmp_path / "new.csv", index=False)
    scored = robustlens.load(tmp_path / "m.rlmodel").score(tmp_path / "new.csv", match={"first": "x1"})
    assert list(scored.samples.severity) == pytest.approx(list(result.score(table).samples.severity))
    assert "Columns were matched by hand: first as x1." in scored.summary["warnings"]
    assert "--match first x1" in command_for(scored.run)
    words = tmp_path / "m.rlmodel", tmp_path / "new.csv", "--match", "first", "x1", "--out", tmp_path / "out"
    assert command("score", *words)[0] == 0
