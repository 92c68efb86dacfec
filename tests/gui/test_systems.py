import sys
from codecs import BOM_UTF8

from gui.actions import Actions


def test_an_exported_table_has_the_mark_that_excel_needs_and_the_result_folder_has_none(analysed, tmp_path):
    analysed.export_table()
    analysed.name_file(tmp_path / "table.csv")
    assert (tmp_path / "table.csv").read_bytes().startswith(BOM_UTF8 + b"sample,")
    (folder := tmp_path / "results").mkdir()
    analysed.menu("export results")
    analysed.name_file(folder)
    assert (folder / "samples.csv").read_bytes().startswith(b"row,")


def test_macos_gets_keys_that_it_has_and_does_not_keep_for_itself(user, monkeypatch):
    usual = {action.shortcut().toString() for action in user.workspace.actions.all.values()} - {""}
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        made = [Actions(user.window).add("", "", "", print, keys=keys) for keys in usual]
    there = {action.shortcut().toString() for action in made}
    assert len(there) == len(usual) and "Backspace" in there
    assert not there & {"Ctrl+H", "Ctrl+M", "Ctrl+Tab", "Ctrl+Shift+Tab", "Ctrl+Space", "Del", "Shift+Del"}
