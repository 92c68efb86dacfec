"""Getting results out."""

from collections.abc import Callable
from functools import partial
from io import BytesIO
from pathlib import Path

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication

from algorithms import InputError
from algorithms.progress import Callback, Reporter
from gui.dialogs.paths import ask_for_folder, ask_for_target, unless_overwriting
from gui.dialogs.report import ReportDialog
from gui.dialogs.table import TableDialog
from gui.messages import Button, ask, present
from gui.presets import vouch
from gui.workspace import Workspace
from robustlens.exports.catalogue import export_writer, for_excel, table_writer, what_it_did
from robustlens.exports.choice import ChosenTable, TableSource
from robustlens.exports.results import result_files
from robustlens.exports.targets import EXPORTS, TABLES
from robustlens.results.notes import Heading
from robustlens.results.run import Run
from robustlens.results.session import Session
from robustlens.wording import counted, file_stem
from robustlens.writers.atomic import Writer
from robustlens.writers.corrections import edits_sheet
from robustlens.writers.delimited import write_delimited
from robustlens.writers.sheets import samples_sheet, selection_sheet

MOST_COPIED = 100_000
ENTRIES = {
    "suspects": ("&Suspect Cells…", "Each with its value and the expected one, worst first"),
    "exclusions": (
        "E&xclusions…",
        "The excluded rows and your reasons, in a file that can repeat them",
    ),
}


def _account(session: Session, run: Run, what: str) -> str:
    lack = session.lack(run)
    caution = f"This run was made {lack}." if lack else ""
    return f"{caution} {what_it_did(run, what)}".strip()


class ExportCommands:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._document = workspace.document
        add = partial(workspace.actions.add, when=workspace.has_result)
        choose = partial(ask_for_folder, workspace, "Folder for the results", self.export_results)
        add("export results", "As &CSV Files…", "Write the result tables to a folder", choose, keys="Ctrl+E")
        tip = "Samples, loadings, summary and exclusions, each on a sheet"
        add(
            "export workbook",
            "As an &Excel Workbook…",
            tip,
            partial(self._export, "results", (".xlsx",)),
        )
        for what, (text, tip) in ENTRIES.items():
            add(f"export {what}", text, tip, partial(self._export, what, EXPORTS[what]))
        tip = "A file that judges later samples as this result would"
        add("export model", "&Model for New Samples…", tip, self._export_model)
        tip = "Plots, flagged samples and methods, as a web page or PDF"
        add("export report", "Re&port…", tip, self._ask_for_heading, keys="Ctrl+P")
        tip = "The verdicts on the new samples"
        add("export batch", "Of the &New Samples…", tip, self._export_batch, when=workspace.has_batch)
        add = partial(add, when=lambda: workspace.has_data() or workspace.has_result())
        tip = "Your data with your edits. You choose the rows, and whether anything else changes"
        add("export table", "&Table…", tip, self._ask_for_table)
        tip = "Your changes to cells, in a file that can repeat them"
        add("export edits", "&Edits…", tip, self._export_edits)
        add = partial(add, when=lambda: workspace.has_result() and len(workspace.selection.rows))
        add(
            "copy",
            "&Copy Selected Rows",
            "Their results, to paste into a spreadsheet",
            self.copy,
            keys=QKeySequence.StandardKey.Copy,
        )

    @property
    def _run(self) -> Run:
        assert self._document.run
        return self._document.run

    def export_results(self, folder: Path) -> None:
        files = result_files(self._run, folder)
        unless_overwriting(self._workspace, list(files), partial(self._workspace.export, files, folder))

    def copy(self) -> None:
        assert self._document.lineup
        sheet = selection_sheet(self._document.lineup, self._workspace.selection.rows, with_variables=False)

        def as_text(progress: Callback) -> str:
            if sheet.length > MOST_COPIED:
                raise InputError(
                    f"At most {MOST_COPIED:,} rows can be copied. Export the selected rows instead."
                )
            write_delimited(sheet, text := BytesIO(), Reporter(progress), separator="\t")
            return text.getvalue().decode()

        def done(text: str) -> None:
            QApplication.clipboard().setText(text)
            self._workspace.announced.emit(f"Copied {counted(sheet.length, 'row')}.")

        self._workspace.start("Copying", as_text, done)

    @property
    def _source(self) -> TableSource:
        return TableSource(self._document.current, self._workspace.selection.rows)

    def _ask_for_table(self) -> None:
        present(TableDialog(self._workspace, self._source, self._export_table))

    def _export_table(self, table: ChosenTable) -> None:
        def writer(suffix: str) -> Writer:
            return lambda file, progress: table_writer(table.sheets(suffix), suffix)(file, progress)

        self._ask("table", TABLES, writer, lambda: " ".join(table.account))

    def _export_edits(self) -> None:
        source = self._source
        sheet = edits_sheet(source.dataset, source.recipe.edits)
        account = f"Listed {counted(sheet.length, 'edit')}."
        self._ask("edits", TABLES, partial(table_writer, {"edits": sheet}), lambda: account)

    def _export(self, what: str, suffixes: tuple[str, ...]) -> None:
        account = partial(_account, self._document.current, self._run, what)
        self._ask(what, suffixes, partial(export_writer, self._run, what), account)

    def _ask_for_heading(self) -> None:
        present(ReportDialog(self._workspace, self._run.heading, self._export_report))

    def _export_report(self, heading: Heading) -> None:
        if heading != (run := self._run).heading:
            session = self._document.current.with_amended(run, run.amended(heading=heading))
            self._document.edit("heading of the report", session)
        self._export("report", EXPORTS["report"])

    def _export_model(self) -> None:
        export = partial(self._export, "model", EXPORTS["model"])
        workspace = self._workspace
        if self._run.recipe.known_good or not self._run.is_fit:
            export()
            return
        question = (
            f"Are all {len(self._run.fitted_rows):,} fitted samples known to be good?\n\n"
            "Yes: refit, so that they set the limits for new samples like them.\n"
            "No: save the model of the samples that look regular."
        )

        def refit() -> None:
            self._document.edit("restoring", self._document.current.restored(self._run))
            vouch(workspace, True, export)

        ask(workspace.front(), question, {Button.Yes: refit, Button.No: export})

    def _export_batch(self) -> None:
        assert self._run.new
        self._ask("new samples", TABLES, partial(table_writer, {"new samples": samples_sheet(self._run.new)}))

    def _ask(
        self,
        what: str,
        suffixes: tuple[str, ...],
        writer: Callable[[str], Writer],
        account: Callable[[], str] = str,
    ) -> None:
        def write(path: Path) -> None:
            suffix = path.suffix.lower()
            self._workspace.export({path: for_excel(writer(suffix), suffix)}, path, account)

        name = f"{file_stem(self._source.dataset.table.name)} {what}"
        ask_for_target(self._workspace, f"Export: {what}", name, suffixes, write)
