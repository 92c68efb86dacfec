from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from robustlens.data.dataset import Dataset
from robustlens.data.table import table_of
from robustlens.studies import Occlusion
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


def test_the_occlusion_study_records_its_settings_and_says_what_it_lowered(command, tmp_path):
    settings = ["--set", "per_class=3", "--set", "graph=classes", "--set", "block=0.3"]
    rng = np.random.default_rng(0)
    np.savez(tmp_path / "in.npz", images=rng.random((12, 8, 8)), labels=np.arange(12) % 3)
    options = ["--data", tmp_path / "in.npz", "--method", "lpp", "--repeats", 1, "--set", "components=2"]
    status, printed = command("study", "occlusion", *settings, *options, "--out", tmp_path)
    assert status == 0 and "Training took 2 per class, not 3" in printed
    first = pd.read_csv(tmp_path / "study.csv").iloc[0]
    assert first[["per_class", "trained_per_class", "graph", "block"]].tolist() == [3, 2, "classes", 0.3]
    assert pd.read_csv(tmp_path / "components.csv").components.tolist() == [1, 2, 4, 5]
    assert (tmp_path / "components.png").exists()


def test_a_block_has_the_size_that_was_set():
    dataset = Dataset.of(replace(table_of(np.random.default_rng(0).random((40, 100))), image_shape=(10, 10)))
    kinds = {"kind": np.array(["a", "b"] * 20, dtype=object)}
    dataset = Dataset.of(replace(dataset.table, text=kinds, columns=(*dataset.table.columns, "kind")))
    study = Occlusion(classes="kind", block=0.3)
    clean, spoiled = (study.trial(dataset, 0, share).gallery.values for share in (0, 0.4))
    assert sorted((clean != spoiled).sum(axis=1)) == [0] * 12 + [9] * 8


def test_the_graph_of_classes_changes_only_the_lpp_family():
    study = Occlusion(methods=("pca", "lpp"), repeats=1, per_class=4, components=3)
    before, after = (
        [row["accuracy"] for row in replace(study, graph=graph).run().rows]
        for graph in ("neighbours", "classes")
    )
    assert before[:5] == after[:5] and before[5:] != after[5:]
