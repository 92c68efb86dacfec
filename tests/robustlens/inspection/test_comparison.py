from dataclasses import replace

import pytest

from robustlens.analysis.fitting import execute
from robustlens.recipe import Recipe
from robustlens.results.compare import comparison
from tests.samples import assay, dataset_of

PLAIN = Recipe(method="pca", parameters={"n_components": 2})
GROUPED = replace(PLAIN, by="kiln")


@pytest.mark.parametrize(
    ("left", "right", "reason"),
    [
        (GROUPED, GROUPED, "Both have a model for each group"),
        (PLAIN, GROUPED, "One has a model for each group"),
        (PLAIN, replace(PLAIN, first="Mg"), "Their variables differ"),
        (PLAIN, replace(PLAIN, transforms=("log",)), "Their steps differ"),
    ],
)
def test_a_comparison_says_why_it_has_no_angle(left, right, reason):
    dataset = dataset_of(assay())
    words = comparison(execute(dataset, left), execute(dataset, right))
    assert words.endswith(f"{reason}, so there is no angle between them.")
