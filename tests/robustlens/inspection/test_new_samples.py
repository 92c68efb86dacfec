import numpy as np
import pytest

from robustlens.analysis.batches import with_batches
from robustlens.analysis.fitting import execute
from robustlens.inspection.findings import findings
from robustlens.inspection.notes import notes_on
from robustlens.recipe import Recipe
from robustlens.results.samples import Lineup
from robustlens.results.session import Session
from tests.samples import dataset_of, near_plane


@pytest.fixture(scope="module")
def checked():
    """The last new sample fails, but more than twenty of the known-good ones are worse."""
    X = near_plane(n=1000)
    run = execute(dataset_of(X), Recipe(method="pca", parameters={"n_components": 2}, known_good=True))
    rows = run.worst_first[[-1, np.count_nonzero(run.flagged) - 10]]
    return with_batches(run, [dataset_of(X[rows]).table])


def test_a_new_failure_leads_the_findings(checked):
    assert checked.new.flagged.tolist() == [False, True]
    assert np.count_nonzero(checked.severity > checked.new.severity[1]) > 20
    assert findings(Lineup(checked, checked.new)).listed[0].rows.tolist() == [1001]


def test_a_note_of_the_fit_is_not_repeated_for_the_new_samples(checked):
    session = Session(dataset=checked.dataset, recipe=checked.recipe).with_run(checked)
    assert sum("The limits come from" in note.text for note in notes_on(session)) == 1
