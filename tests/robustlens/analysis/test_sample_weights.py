"""The final weights, wherever a result shows them."""

import numpy as np
import pandas as pd
import pytest

import robustlens
from robustlens.inspection.details import of_sample
from robustlens.inspection.headline import basis, in_sentences
from robustlens.inspection.sample_table import SampleTable
from robustlens.report.methods import methods_paragraph
from robustlens.results.samples import Lineup


def table():
    """Rows 5 and 105 are wild."""
    X = np.random.default_rng(0).normal(size=(200, 4)) * [9, 5, 1, 1]
    X[[5, 105], 2:] += 30
    return pd.DataFrame(X).add_prefix("x").assign(kind=np.repeat(["a", "b"], 100))


@pytest.mark.parametrize("options", [{}, {"by": "kind"}, {"method": "lpp-mcc"}, {"cutoffs": "calibrated"}])
def test_weights_keep_their_rows_among_gaps_and_exclusions(options):
    data = table()
    data.loc[9, "x0"] = np.nan
    samples = robustlens.fit(data, exclude=["2"], **options).samples
    assert list(np.flatnonzero(samples.weight.isna())) == [1]
    assert samples.weight[[5, 105]].max() < 0.01 and samples.weight.median() > 0.5


def test_known_good_samples_are_all_trusted():
    assert set(robustlens.fit(table(), known_good=True).samples.weight) == {1}


@pytest.mark.parametrize("method", ["pca", "lpp"])
def test_a_classical_method_has_neither_weights_nor_iterations(method):
    result = robustlens.fit(table(), method=method)
    assert "weight" not in result.samples and result.run.iterations == ()


def test_the_details_and_the_table_give_the_weight():
    lineup = Lineup(robustlens.fit(table()).run)
    assert ["Weight in the fit (0 to 1)", "0", ""] in of_sample(lineup, 5).tables[1]
    column = next(each for each in SampleTable.of(lineup).columns if each.heading == "Weight")
    assert column.text(5) == "0"


def test_an_input_column_named_weight_keeps_its_name():
    samples = robustlens.fit(table().rename(columns={"kind": "weight"})).samples
    assert samples["weight"][5] == "a" and samples["weight (result)"][5] == 0


@pytest.mark.parametrize("method", ["lpp", "lpp-mcc", "robpca"])
def test_only_the_lpp_family_credits_the_neighbours(method):
    run = robustlens.fit(table(), method=method).run
    for words in (basis(run), in_sentences(run), methods_paragraph(run)):
        assert ("The flags come from the neighbours" in words) == (method != "robpca")
