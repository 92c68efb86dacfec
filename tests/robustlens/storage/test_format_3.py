"""Files of format 3, beside the results that they gave when they were written."""

from pathlib import Path

import pandas as pd
import pytest

import robustlens
from robustlens.analysis.scoring import score
from robustlens.data.edits import Edit
from robustlens.results.model import Model
from robustlens.results.session import Project
from robustlens.storage import load

RELEASED = Path(__file__).parent / "released"
WITH_MODELS = ["survey", "classes", "process", "spectra"]


def recorded(job):
    return pd.read_csv(RELEASED / "format-3.csv").query("job == @job")


def session_of(job):
    return load(Project, RELEASED / f"format-3-{job}.rlproject").session


@pytest.mark.parametrize("job", [*WITH_MODELS, "photographs"])
def test_a_project_gives_its_results(job):
    samples = robustlens.load(RELEASED / f"format-3-{job}.rlproject").samples
    expected = recorded(job)
    assert samples.severity.tolist() == pytest.approx(expected.severity.tolist())
    for column in ("top_variable", "findings"):
        assert samples[column].fillna("").tolist() == expected[column].fillna("").tolist()


@pytest.mark.parametrize("job", WITH_MODELS)
def test_a_model_judges_as_it_did(job):
    model = load(Model, RELEASED / f"format-3-{job}.rlmodel")
    scored = score(model, session_of(job).dataset.table)
    assert scored.severity == pytest.approx(recorded(job).scored.to_numpy())


def test_the_users_work_is_kept():
    session = session_of("survey")
    assert session.recipe.edits == (Edit(2, "Na", 41.5, "measured again"),)
    assert list(session.recipe.excluded) == [11] and session.recipe.by == "kiln"
    assert session.recipe.missing == (-999,) and session.run.heading.title == "Kiln survey"
    assert session_of("photographs").dataset.table.photographs.picture(2).shape == (64, 64, 3)
