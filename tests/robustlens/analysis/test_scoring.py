import json

import numpy as np
import pandas as pd
import pytest
from PIL import Image

import robustlens
from robustlens.analysis.fitting import execute
from robustlens.analysis.models import frozen
from robustlens.analysis.scoring import score
from robustlens.recipe import Recipe
from tests.samples import assay, dataset_of, near_plane, spectra


@pytest.fixture
def judge(command, tmp_path):
    """Fit one input, and return a function that scores another."""

    def fit(source, *options):
        assert command("fit", source, "--out", tmp_path / "fit", "-k", 2, *options)[0] == 0

        def scored(new):
            if isinstance(new, pd.DataFrame):
                new.to_csv(tmp_path / "new.csv", index=False)
                new = tmp_path / "new.csv"
            status, words = command(
                "score", tmp_path / "fit" / "model.rlmodel", new, "--out", tmp_path / "out"
            )
            return pd.read_csv(tmp_path / "out" / "samples.csv") if status == 0 else words

        return scored

    return fit


def test_new_clean_samples_are_flagged_at_the_promised_rate():
    X = near_plane(n=1050, p=100)
    run = execute(dataset_of(X[:50]), Recipe(parameters={"n_components": 2}, scale="none"))
    new = score(frozen(run), dataset_of(X[50:]).table)
    assert np.mean(run.limits.severity(run.model.judge.distances(X[50:])) > 1) > 0.2
    assert 0.01 < new.flagged.mean() < 0.1
    assert new.scores == pytest.approx(run.model.projection.scores(X[50:]))


def test_too_few_rows_to_calibrate_keep_textbook_cutoffs_and_say_so():
    dataset = dataset_of(near_plane(n=6))
    new = score(frozen(execute(dataset, Recipe(parameters={"n_components": 2}))), dataset.table)
    assert new.limits.kind == "textbook" and "keeps its textbook cutoffs" in new.warnings[-1]


def test_one_row_keeps_its_label_and_its_extra_columns(judge, assay_file):
    new = assay()[11:12].assign(weight=1.5).iloc[:, ::-1]
    (row,) = judge(assay_file)(new).itertuples()
    assert (row.label, row.top_variable, row.weight, row.kiln) == ("R12", "Mg", 1.5, "Århus")


def test_a_missing_column_is_named_with_its_likely_twin(judge, assay_file, tmp_path):
    words = judge(assay_file)(assay().rename(columns={"Mg": "Mg_"}))
    assert "needs: Mg." in words and "'Mg_'" in words and not (tmp_path / "out").exists()


def test_the_rule_for_detection_limits_is_part_of_the_model(judge, assay_file):
    scored = judge(assay_file, "--below-limit", "limit")
    assert scored(assay()[:1].assign(K="<3")).severity[0] == scored(assay()[:1].assign(K=3)).severity[0]


def test_wavelengths_match_however_they_are_spelt(judge, tmp_path):
    spectra().to_csv(tmp_path / "in.csv", index=False)
    scored = judge(tmp_path / "in.csv")
    new = spectra(5, seed=1)
    for spell in ("{}.0", "X{}"):
        other = new.rename(columns={name: spell.format(name) for name in new.columns[1:]})
        assert scored(other).severity.tolist() == scored(new).severity.tolist()


def test_new_images_take_the_size_and_colours_of_the_model(judge, tmp_path):
    for folder in ("old", "new"):
        (tmp_path / folder).mkdir()
    for index, pixels in enumerate(np.random.default_rng(0).integers(90, 110, (30, 6, 4), dtype=np.uint8)):
        Image.fromarray(pixels).save(tmp_path / "old" / f"{index}.png")
    Image.new("RGB", (40, 60), (100, 100, 100)).save(tmp_path / "new" / "alike.png")
    Image.new("RGB", (40, 60), "white").save(tmp_path / "new" / "white.png")
    assert judge(tmp_path / "old")(tmp_path / "new").outlier.tolist() == [0, 1]


@pytest.mark.parametrize("suffix", [".csv", ".parquet"])
def test_a_file_read_in_pieces_gives_the_result_of_a_whole_one(
    suffix, judge, assay_file, tmp_path, monkeypatch
):
    scored = judge(assay_file)
    new = pd.concat([assay().drop(columns="sample")] * 30, ignore_index=True)
    new.loc[[5, 1400], "K"] = np.nan
    new.loc[[7, 1300], "Na"] = np.inf
    new.loc[1450, "Na":] = np.nan
    path = tmp_path / f"long{suffix}"
    getattr(new, f"to_{suffix[1:]}")(path, index=False)
    whole = scored(path)
    facts = json.loads((tmp_path / "out" / "summary.json").read_text())
    monkeypatch.setattr("robustlens.readers.PIECE_CELLS", 600)
    monkeypatch.setattr("robustlens.readers.text.regular.BLOCK_LETTERS", 3000)
    pd.testing.assert_frame_equal(scored(path), whole)
    assert json.loads((tmp_path / "out" / "summary.json").read_text()) == facts
    assert whole.label.tolist() == list(range(1, 1501)) and facts["counts"]["analysed"] == 1499


def test_several_files_are_one_series_whether_streamed_or_not(command, assay_file, tmp_path):
    command("fit", assay_file, "-k", 2, "--out", tmp_path)
    assay()[:3].to_csv(tmp_path / "a.csv", index=False)
    assay()[10:12].iloc[:, ::-1].assign(source="lab", K=[None, assay().K[11]]).to_csv(
        tmp_path / "b.csv", index=False
    )
    line = ["score", tmp_path / "model.rlmodel", tmp_path / "a.csv", tmp_path / "b.csv"]
    command(*line, "--out", tmp_path / "streamed")
    command(*line, "--out", tmp_path / "whole", "--export", tmp_path / "r.xlsx")
    streamed, whole = (pd.read_csv(tmp_path / name / "samples.csv") for name in ("streamed", "whole"))
    pd.testing.assert_frame_equal(streamed, whole)
    assert (
        list(whole["source (result)"]) == ["a.csv"] * 3 + ["b.csv"] * 2
        and list(whole.source[3:]) == ["lab"] * 2
    )
    assert list(whole.label) == ["R01", "R02", "R03", "R11", "R12"] and whole.top_variable[4] == "Mg"


def test_a_model_of_transposed_data_takes_its_own_training_file(judge, tmp_path):
    spectra().set_index("sample").T.to_csv(tmp_path / "in.csv", index_label="nm")
    assert judge(tmp_path / "in.csv", "--transpose")(tmp_path / "in.csv").outlier[:3].all()


def test_a_model_reads_new_files_as_its_own_was_read_and_takes_clean_ones_too(tmp_path):
    def export(name, rows):
        turned = rows.set_index("sample").select_dtypes("number").T
        turned.insert(0, "retention", range(len(turned)))
        (tmp_path / name).write_text("Run,1,2\n" + turned.to_csv(index_label="element"))
        return tmp_path / name

    table = assay()
    result = robustlens.fit(export("a.csv", table), transpose=True, drop="retention", lines=(2, 99))
    table[:9].to_csv(tmp_path / "clean.csv", index=False)
    alike, clean = (
        result.score(path).samples for path in (export("b.csv", table[:9]), tmp_path / "clean.csv")
    )
    assert list(alike.label) == list(table["sample"][:9])
    assert list(alike.severity) == pytest.approx(list(clean.severity))
