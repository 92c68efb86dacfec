import numpy as np
import pandas as pd
import pytest

import robustlens
from robustlens.report.command import _roles

NAMES = [f"{site} {vial}" for site in ("North", "South") for vial in range(1, 16)]


@pytest.fixture
def path(tmp_path):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 3)), columns=list("abc"))
    frame.insert(0, "vial", [name.split()[1] for name in NAMES])
    frame.insert(1, "site", [name.split()[0] for name in NAMES])
    frame.to_csv(tmp_path / "in.csv", index=False)
    return tmp_path / "in.csv"


def test_joined_labels_last_through_a_project_and_a_model(path, tmp_path):
    result = robustlens.fit(path, label=["site", "vial"], method="pca", exclude="South 2")
    assert list(result.samples.label) == NAMES
    assert list(result.samples.label[result.samples.excluded == 1]) == ["South 2"]
    assert {"site", "vial"} <= set(result.samples)
    assert list(result.loadings.index) == list("abc")
    assert _roles(result.run.dataset) == ["--label", "site", "--label", "vial"]
    result.export(tmp_path / "a.rlproject")
    result.export(tmp_path / "a.rlmodel")
    assert list(robustlens.load(tmp_path / "a.rlproject").samples.label) == NAMES
    model = robustlens.load(tmp_path / "a.rlmodel")
    assert list(model.score(path).samples.label) == NAMES
    assert model.score(path, label=["vial", "site"]).samples.label.iloc[0] == "1 North"


def test_a_frame_keeps_joined_labels_and_their_parts(path):
    frame = robustlens.read(path, label=["site", "vial"])
    assert list(frame.index) == NAMES
    assert list(frame) == ["vial", "site", "a", "b", "c"]
    assert list(robustlens.fit(frame, method="pca").samples.label) == NAMES
