from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import robustlens
from robustlens.checks.patterns import patterns
from robustlens.inspection.details import of_sample
from robustlens.results.samples import Lineup

AXIS = np.arange(900, 1700, 4)


def band(at, width=15):
    return np.exp(-(((AXIS - at) / width) ** 2))


def spectra(n=80, seed=0):
    rng = np.random.default_rng(seed)
    bands = rng.uniform(400, 600, (n, 2)) @ [band(1060), band(1300)]
    return pd.DataFrame(500 + bands + 3 * rng.normal(size=bands.shape), columns=AXIS)


def test_a_level_is_given_as_a_factor_or_an_offset():
    data = spectra()
    data.loc[0] = 30 * data.median()
    data.loc[1] = data.median() - 200
    reasons = robustlens.fit(data).samples.reason
    assert reasons[0] == "Higher overall: about 30 times the typical spectrum."
    assert reasons[1] == "Lower overall: about 200 below the typical spectrum."


def test_no_band_is_named_that_only_the_poor_fit_has():
    data = spectra()
    data.loc[0] += 5000 * (AXIS < 1400)
    assert "at 900 to 1396" in robustlens.fit(data).samples.reason[0]


@pytest.mark.parametrize("derivative", [1, 2])
@pytest.mark.parametrize(("side", "word"), [(1, "Higher"), (-1, "Lower")])
def test_a_derivative_turns_no_reason_round(derivative, side, word):
    data = spectra()
    data.loc[:5] += side * (300 * band(1500) - 100)  # the offset points the other way, and is no cause
    result = robustlens.fit(data, transform=[f"savgol:derivative={derivative}"], n_components=2)
    sentences = [*result.samples.reason[:6], result.score(data[:1]).samples.reason[0]]
    for sentence in [*sentences, patterns(result.run).found[0].sentence]:
        first, last = (int(each) for each in sentence.rstrip(".").split()[-3::2])
        assert sentence.startswith(word) and 1470 < first < 1500 < last < 1530


def test_the_evidence_names_the_steps_and_shows_the_baseline():
    run = robustlens.fit(spectra(20), transform=["baseline", "snv"]).run
    evidence, _, fitted = of_sample(Lineup(run), 0).plots
    assert evidence.y_title == "After baseline correction and SNV"
    assert fitted.title == "Fitted baseline"
    assert fitted.layers[0].y == pytest.approx(500, abs=15)


def test_baselines_do_not_fan_out_at_a_cut():
    rng = np.random.default_rng(0)
    broad = rng.normal(1, 0.05, (20, 4)) @ [
        band(1100, 60),
        band(1440, 55),
        0.5 * band(1530, 70),
        0.2 * band(1640, 70),
    ]
    data = pd.DataFrame(broad + rng.normal(0, 1e-4, broad.shape), columns=AXIS)
    run = robustlens.fit(data, transform=["baseline"], cut=[(1260, 1320)]).run
    preparation = run.model.only_part.preparation
    values = run.values(np.arange(20))
    shared = preparation.apply(values)
    # A model of an earlier format has learned no background, and fits each spectrum by itself.
    alone = replace(preparation, learned={}).apply(values)
    ends = [0, preparation.layout.breaks[0] - 1, preparation.layout.breaks[0], -1]
    assert np.ptp(shared[:, ends], axis=0).max() < np.ptp(alone[:, ends], axis=0).max() / 2
