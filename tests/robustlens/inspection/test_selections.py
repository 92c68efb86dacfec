import numpy as np

from robustlens.analysis.fitting import execute
from robustlens.inspection.details import of_group
from robustlens.recipe import Recipe
from robustlens.results.samples import Lineup
from tests.samples import assay, dataset_of


def reason(table, rows, by=""):
    run = execute(dataset_of(table), Recipe(method="pca", parameters={"n_components": 2}, by=by))
    return of_group(Lineup(run), np.array(rows)).reason


def test_a_comparison_across_groups_says_first_how_many_it_covers():
    words = reason(assay(), [0, 1, 3], by="kiln")
    assert words.startswith("This comparison covers only 2 of the 3 samples, from the group Århus.")
    assert "covers" not in reason(assay(), [1, 3], by="kiln")


def test_a_comparison_does_not_cover_samples_that_were_not_analysed():
    table = assay()
    table.iloc[[0, 2], 3:] = np.nan
    assert reason(table, [0, 1, 2]).startswith("This comparison covers only 1 of the 3 samples, since")
    assert "1 of the 3 samples, from the group Mérida" in reason(table, [0, 2, 4], by="kiln")
    assert not reason(table, [0, 2])
