from robustlens.analysis.fitting import execute
from robustlens.data.edits import CONFIRMED, Edit
from robustlens.inspection.details import of_sample
from robustlens.recipe import Recipe
from robustlens.report.blocks import Text
from robustlens.report.changes import changes
from robustlens.results.samples import Lineup
from tests.samples import assay, dataset_of


def test_a_value_that_is_called_right_is_no_change():
    table = assay()
    table.loc[11, "Mg"] = 640.5
    edits = Edit(11, "Mg", 640.5, CONFIRMED), Edit(11, "K", 3.25, f"typo; {CONFIRMED}")
    run = execute(dataset_of(table), Recipe(method="pca", edits=edits))
    details = " ".join(of_sample(Lineup(run), 11).words)
    assert "Mg was confirmed as 640.5" in details
    assert "K was edited from" in details
    report = " ".join(block.text for block in changes(run) if isinstance(block, Text))
    assert "Changed before the analysis: 1 cell." in report
    assert "Confirmed as right, and left unchanged: 1 cell." in report
