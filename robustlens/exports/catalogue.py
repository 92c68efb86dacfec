"""Which writer makes which kind of file. The libraries for figures and reports load when first needed."""

from codecs import BOM_UTF8
from collections.abc import Callable, Mapping
from functools import partial
from typing import BinaryIO

import numpy as np

from algorithms.progress import Reporter
from robustlens.exports.edited import EditedTable
from robustlens.exports.results import write_model
from robustlens.exports.tables import notes_sheet, suspects_account, table_account, table_sheets
from robustlens.plots.cells import worst_cells
from robustlens.plots.components import loadings_plot, scree_plot
from robustlens.plots.order import order_plot
from robustlens.plots.page import USUAL_PAGE, Page
from robustlens.plots.positions import positions_plot
from robustlens.plots.samples import outlier_map, score_plot
from robustlens.plots.spec import Plot
from robustlens.results.run import Run
from robustlens.results.samples import Lineup
from robustlens.results.session import Project, Session
from robustlens.storage import store
from robustlens.wording import counted
from robustlens.writers.atomic import Writer
from robustlens.writers.corrections import changes, changes_sheet, edits_sheet, suspects_sheet
from robustlens.writers.delimited import write_delimited
from robustlens.writers.sheets import (
    Sheet,
    calibration_sheet,
    exclusions_sheet,
    loadings_sheet,
    prepared_sheet,
    samples_sheet,
    summary_sheet,
)
from robustlens.writers.workbook import write_workbook

PLOTS: dict[str, Callable[[Lineup], Plot]] = {
    "map": outlier_map,
    "scores": score_plot,
    "scree": lambda lineup: scree_plot(lineup.within().view.part),
    "loadings": lambda lineup: loadings_plot(lineup.within().view.part),
    "cells": worst_cells,
    "chart": order_plot,
    "positions": positions_plot,
}


def export_writer(run: Run, what: str, suffix: str, page: Page = USUAL_PAGE) -> Writer:
    """Nothing is computed until the writer is called."""
    return lambda file, progress: _writer(run, what, suffix, page, progress)(file, progress)


def what_it_did(run: Run, what: str) -> str:
    """What an export dropped, changed or listed. Empty where its name says it all."""
    match what:
        case "cleaned" | "included" | "corrected":
            return " ".join(table_account(run, what))
        case "edited":
            return " ".join(EditedTable.whole(run).account(Reporter()))
        case "suspects":
            return " ".join(suspects_account(run))
        case "edits":
            return f"Listed {counted(edits_sheet(run.dataset, run.recipe.edits).length, 'edit')}."
    return ""


def _writer(run: Run, what: str, suffix: str, page: Page, progress: Reporter) -> Writer:
    match what:
        case "results":
            return table_writer(_result_sheets(run), suffix)
        case "cleaned" | "included" | "corrected":
            return table_writer(table_sheets(run, what, progress), suffix)
        case "edited":
            table = EditedTable.whole(run)
            return table_writer(table.sheets(suffix, table.account(progress)), suffix)
        case "suspects":
            listing = {"suspects": suspects_sheet(run, progress)}
            return table_writer(listing | notes_sheet(run.dataset.table, suspects_account(run)), suffix)
        case "edits":
            return table_writer({"edits": edits_sheet(run.dataset, run.recipe.edits)}, suffix)
        case "exclusions":
            return table_writer({"exclusions": exclusions_sheet(run)}, suffix)
        case "report":
            return partial(_write_report, run, suffix)
        case "prepared":
            return table_writer({"prepared": prepared_sheet(run)}, suffix)
        case "calibration":
            return table_writer({"calibration": calibration_sheet(run)}, suffix)
        case "project":
            session = Session(dataset=run.dataset, recipe=run.recipe).with_run(run)
            return partial(store, Project(session, np.zeros(0, dtype=np.intp)))
        case "model":
            return partial(write_model, run)
    return figure_writer(PLOTS[what](Lineup(run, run.new)), suffix, page)


def _write_report(run: Run, suffix: str, file: BinaryIO, progress: Reporter) -> None:
    if suffix == ".pdf":
        from robustlens.report.pdf import write_report
    else:
        from robustlens.report.html import write_report
    write_report(run, file, progress)


def table_writer(sheets: Mapping[str, Sheet], suffix: str) -> Writer:
    """Text holds only the first of the sheets."""
    if suffix == ".xlsx":
        return partial(write_workbook, sheets)
    return partial(write_delimited, next(iter(sheets.values())), separator="\t" if suffix == ".tsv" else ",")


def for_excel(writer: Writer, suffix: str) -> Writer:
    """Without a byte-order mark, Excel on Windows takes text for the system's code page."""

    def write(file: BinaryIO, progress: Reporter) -> None:
        file.write(BOM_UTF8)
        writer(file, progress)

    return write if suffix in (".csv", ".tsv") else writer


def figure_writer(plot: Plot, suffix: str, page: Page = USUAL_PAGE) -> Writer:
    def write(file: BinaryIO, progress: Reporter) -> None:
        from robustlens.writers.figure import rendered

        file.write(rendered(plot, suffix.lstrip("."), page))

    return write


def _result_sheets(run: Run) -> dict[str, Sheet]:
    sheets = {
        "samples": samples_sheet(run),
        "loadings": loadings_sheet(run),
        "summary": summary_sheet(run),
        "exclusions": exclusions_sheet(run),
    }
    if run.recipe.edits:
        changed = changes(run, np.ones(len(run), dtype=bool), corrected=False)
        sheets["edits"] = changes_sheet(run.dataset, run.recipe.edits, changed)
    return sheets | ({"new samples": samples_sheet(run.new)} if run.new else {})
