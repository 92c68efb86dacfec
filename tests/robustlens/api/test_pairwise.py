"""Features that work alone must also work where they meet, so every pair of choices is tried once.

The methods and steps come from their registries, and a new one joins by itself.
"""

from itertools import combinations, product
from typing import NamedTuple

import numpy as np
import pandas as pd
import pytest

import robustlens
from algorithms import METHODS
from robustlens.steps import STEPS


class Case(NamedTuple):
    method: str
    step: str
    scale: str
    groups: bool
    edits: bool
    missing: bool
    exclusions: bool
    known_good: bool


EITHER = (False, True)
CHOICES = (list(METHODS), ["", *STEPS], ["auto", "robust", "pareto"], *[EITHER] * 5)

ROWS = 44
AXIS = [str(point) for point in range(400, 456, 4)]
CODE = -999
# Rows count from 0. The even ones are of one site, and the odd ones of the other.
MISTYPED = (4, 7)
UNMEASURED = (10, 13)
EXCLUDED = (16, 19)
ODD = 3  # among the new samples


def is_possible(case):
    return not (case.method == "cellwise" and case.known_good)


def pairs_in(case):
    return set(combinations(enumerate(case), 2))


def covering_cases():
    """For each method and step, the other choices that bring the most pairs not yet tried."""
    tried = set()
    cases = []
    for method, step in product(*CHOICES[:2]):
        candidates = [Case(method, step, *rest) for rest in product(*CHOICES[2:])]
        # A shuffle spreads the ties, which would otherwise all go to the plainest case.
        order = np.random.default_rng(len(cases)).permutation(len(candidates))
        possible = filter(is_possible, (candidates[place] for place in order))
        best = max(possible, key=lambda case: len(pairs_in(case) - tried))
        tried |= pairs_in(best)
        cases.append(best)
    return cases


CASES = covering_cases()


def name_of(case):
    switches = [name for name, value in case._asdict().items() if value is True]
    return "+".join([case.method, case.step or "raw", case.scale, *switches])


def measured(seed):
    """Short, positive spectra, which suit every step. The sites differ in the ratio of two peaks."""
    rng = np.random.default_rng(seed)
    peaks = np.exp(-(((np.arange(len(AXIS)) - [[3], [9]]) / 2) ** 2))
    amounts = rng.uniform(1, 2, (ROWS, 2))
    amounts[1::2, 0] += 1
    values = 1 + amounts @ peaks + rng.normal(0, 0.01, (ROWS, len(AXIS)))
    labels = pd.Index([f"S{row:02}" for row in range(ROWS)], name="sample")
    table = pd.DataFrame(values.round(4), index=labels, columns=AXIS)
    return table.assign(site=["north", "south"] * (ROWS // 2))


def settings_of(case):
    return {
        "method": case.method,
        "transform": [case.step] if case.step else [],
        "scale": case.scale,
        "known_good": case.known_good,
        "n_components": 2,
    }


def untidy_input(case, folder):
    """A table with faults, the options that put them right, and the table as it then should be."""
    table = measured(seed=0)
    right = table.copy()
    options = settings_of(case)
    if case.groups:
        options["by"] = "site"
    if case.edits:
        edits = pd.DataFrame({"row": np.add(MISTYPED, 1), "variable": AXIS[2]})
        edits["value"] = right.iloc[list(MISTYPED), 2].to_numpy()
        edits.to_csv(folder / "edits.csv", index=False)
        table.iloc[list(MISTYPED), 2] *= -100
        options["edits"] = str(folder / "edits.csv")
    if case.missing:
        table.iloc[list(UNMEASURED), 5] = CODE
        right.iloc[list(UNMEASURED), 5] = np.nan
        options["missing"] = [CODE]
    if case.exclusions:
        table.iloc[list(EXCLUDED), 6] *= 5
        right = right.drop(right.index[list(EXCLUDED)])
        options["exclude_row"] = [row + 1 for row in EXCLUDED]
    return table, options, right


def assert_consistent(samples, table):
    assert list(samples.label) == list(table.index)
    assert list(samples.site) == list(table.site)
    assert np.isfinite(samples[["severity", "C1", "C2"]].to_numpy()).all()
    flagged = list(samples.severity > 1)
    assert list(samples.outlier == 1) == flagged
    assert list(samples.verdict != "regular") == flagged
    assert list(samples.tier.isin(["borderline", "clear"])) == flagged
    assert all(samples.reason[flagged].str.len() > 0)


def assert_same_verdicts(found, expected):
    found = found.set_index("label").loc[expected.label]
    assert list(found.verdict) == list(expected.verdict)
    for column in expected.columns.intersection(["severity", "C1", "C2", "filled_cells"]):
        assert list(found[column]) == pytest.approx(list(expected[column]), rel=1e-6, abs=1e-9), column


def test_every_possible_pair_of_choices_is_among_the_cases():
    possible = filter(is_possible, map(Case._make, product(*CHOICES)))
    assert set().union(*map(pairs_in, CASES)) == set().union(*map(pairs_in, possible))


@pytest.mark.parametrize("case", CASES, ids=name_of)
def test_a_result_equals_that_of_the_tidy_table_and_survives_saving(case, tmp_path):
    table, options, right = untidy_input(case, tmp_path)
    untouched = table.copy()
    result = robustlens.fit(table, **options)
    pd.testing.assert_frame_equal(table, untouched)
    assert_consistent(result.samples, table)
    assert list(np.flatnonzero(result.samples.excluded)) == list(EXCLUDED if case.exclusions else ())

    # Edits, codes, exclusions and groups give what tidying and splitting the table by hand would.
    if case.groups:
        right = right[right.site == "south"]
    by_hand = robustlens.fit(right, **settings_of(case))
    assert_same_verdicts(result.samples, by_hand.samples)

    result.export(tmp_path / "p.rlproject")
    reopened = robustlens.load(tmp_path / "p.rlproject")
    pd.testing.assert_frame_equal(reopened.samples, result.samples)
    assert reopened.summary == result.summary

    new = measured(seed=1)[:8].copy()
    new.iloc[ODD, 5:10] *= [3, 0.2, 4, 0.3, 5]
    new.iloc[5, 8] = CODE if case.missing else np.nan
    result.export(tmp_path / "m.rlmodel")
    judged = robustlens.load(tmp_path / "m.rlmodel").score(new).samples
    assert_consistent(judged, new)
    assert judged.outlier[ODD] == 1
    assert list(np.flatnonzero(judged.filled_cells)) == [5]

    # No verdict depends on the saving, on the other new samples, or on the order of rows and columns.
    few = new.iloc[[7, 5, ODD], ::-1].replace(CODE, np.nan)
    assert_same_verdicts(judged, by_hand.score(few).samples)
