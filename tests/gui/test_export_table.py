"""Export Table says how the file will differ, and then writes just that."""

import pandas as pd
import pytest
from PySide6.QtWidgets import QFileDialog

import robustlens
from robustlens.exports.choice import Rows, Values
from tests import samples
from tests.gui.test_editing import type_into


def cells(path):
    return pd.read_csv(path, dtype=str, keep_default_na=False)


@pytest.fixture
def typed(user, tmp_path):
    table = samples.assay()
    table.loc[20, "K"] *= 100
    table = table.map(lambda cell: f"{cell:.2f}" if isinstance(cell, float) else cell)
    table.loc[5, "K"] = "<0.05"
    table.loc[8, "Mg"] = ""
    table.to_csv(tmp_path / "typed.csv", index=False)
    user.open_unanalysed(tmp_path / "typed.csv")
    user.tab("Data")
    grid = user.find("dataGrid")
    type_into(user, grid, 2, grid.model().headings.index("K"), "1.5")
    return cells(tmp_path / "typed.csv")


def saved(user, path):
    user.press("Export…")
    user.name_file(path)
    return cells(path)


def test_before_any_run_it_holds_the_edits_alone(user, typed, tmp_path):
    assert user.document.run is None
    assert user.count_table().startswith("1 cell differs from the file. Applied 1 edit.")
    assert not user.find("tableSuspects").isEnabled()
    typed.loc[2, "K"] = "1.5"
    assert saved(user, tmp_path / "out.csv").equals(typed)
    assert user.count_table(values=Values.NUMBERS).startswith("2 cells differ")
    assert saved(user, tmp_path / "numbers.csv").K[5] == "0.025"
    user.menu("export edits")
    user.name_file(tmp_path / "edits.csv")
    assert cells(tmp_path / "edits.csv").value.tolist() == ["1.5"]


def test_suspects_are_replaced_only_if_asked_and_as_many_as_it_said(user, typed, tmp_path):
    user.run()
    assert user.count_table().startswith("1 cell differs")
    said = user.count_table(ticks=["tableSuspects"])
    table = saved(user, tmp_path / "out.csv")
    assert said.startswith(f"{(table != typed).sum().sum()} cells differ")
    assert float(table.K[20]) < float(typed.K[20]) / 10 and len(table.K[20].partition(".")[2]) <= 2
    assert (table.K[2], table.Mg[8]) == ("1.5", "")
    assert "filled 1 missing cell" in user.count_table(ticks=["tableGaps"])
    table = saved(user, tmp_path / "filled.csv")
    assert (table != typed).sum().sum() == 2 and float(table.Mg[8]) > 0


def test_dropped_rows_take_their_changes_with_them(user, typed, tmp_path):
    user.run()
    typed.loc[2, "K"] = "1.5"
    flagged = user.document.run.flagged
    said = user.count_table(Rows.REGULAR)
    assert f"{(~flagged).sum()} of {len(typed)} rows" in said and flagged.any()
    assert said.startswith("No cells" if flagged[2] else "1 cell")
    assert saved(user, tmp_path / "out.csv").equals(typed[~flagged].reset_index(drop=True))


def test_a_step_that_cannot_be_undone_refuses_filling_and_nothing_else(user, assay_file, tmp_path):
    robustlens.fit(assay_file, n_components=2, transform=["snv"]).export(tmp_path / "snv.rlproject")
    user.open(tmp_path / "snv.rlproject")
    assert "cannot be undone" in user.count_table(ticks=["tableGaps"])
    user.press("Export…")
    assert not user.dialogs(QFileDialog)
    assert user.count_table(ticks=["tableGaps"]).startswith("No cells differ")


def test_the_samples_that_a_saved_model_judged_are_exported_as_typed(user, assay_file, tmp_path):
    robustlens.fit(assay_file, n_components=2).export(tmp_path / "saved.rlmodel")
    samples.assay()[:5].to_csv(tmp_path / "new.csv", index=False, float_format="%.3f")
    user.open(tmp_path / "saved.rlmodel")
    user.click("applyButton")
    user.name_file(tmp_path / "new.csv")
    assert user.count_table().startswith("No cells differ")
    assert saved(user, tmp_path / "out.csv").equals(cells(tmp_path / "new.csv"))
