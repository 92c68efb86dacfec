import pandas as pd
import pytest

from robustlens.studies.standardization import Design, Standardization


def test_robust_standardisation_finds_what_classical_hides(command, tmp_path):
    assert command("study", "standardization", "--repeats", 12, "--out", tmp_path)[0] == 0
    table = pd.read_csv(tmp_path / "study.csv")
    assert table.evr.to_numpy() == pytest.approx(table.published_evr, abs=5)
    found = table.groupby("scale").odr.mean()
    assert found["classical"] < 15 and found["robust"] > 60
    assert (tmp_path / "detection.png").read_bytes().startswith(b"\x89PNG")


def test_exactly_the_last_rows_are_shifted():
    X = Standardization().simulate(Design(5, 50, 0.1), 3).values
    assert (X[:, 4] > 10).tolist() == [False] * 45 + [True] * 5


def test_spoiled_training_images_cost_accuracy(command, tmp_path):
    options = ["--method", "pca", "--repeats", 2, "--set", "spoil=noise"]
    assert command("study", "occlusion", *options, "--out", tmp_path)[0] == 0
    accuracy = pd.read_csv(tmp_path / "study.csv").accuracy
    assert accuracy.iloc[0] > 88 and accuracy.iloc[-1] < accuracy.iloc[0] - 3


def test_a_block_needs_images(command, assay_file, tmp_path):
    status, printed = command("study", "occlusion", "--data", assay_file, "--out", tmp_path)
    assert status == 2 and "needs images" in printed
