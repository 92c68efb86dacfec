from tests.gui.test_importing import read_again
from tests.samples import assay


def test_the_user_marks_the_table_in_a_file_that_was_refused(user, tmp_path):
    table = assay()[:40].assign(oven=range(500, 540, 1))
    body = table.to_csv(index=False, lineterminator="\n")
    (tmp_path / "a.csv").write_text(f"Run 7\n{body}1,2,3,4,5,6,7,8,9,10,11,12,13,14\n")
    user.open(tmp_path / "a.csv")
    assert "Line 43" in user.text("errorBanner")
    user.press("Show the File…")
    (dialog,) = user.dialogs()
    read_again(user, dialog)
    for line, place, mark in (
        (31, 0, "Last Line"),
        (2, 0, "Header"),
        (3, table.shape[1] - 1, "Drop Columns"),
    ):
        user.click_cell(dialog.marker.grid, line - 1, place)
        user.press(mark, dialog)
        read_again(user, dialog)
    user.press("OK", dialog)
    read = user.document.session.dataset.table
    assert len(read) == 29 and not read.has("oven")
    assert (read.origin.options.lines, read.origin.options.drop) == ((2, 31), ("oven",))
