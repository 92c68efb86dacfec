"""The files of a study."""

from functools import partial
from pathlib import Path

from robustlens.exports.catalogue import figure_writer
from robustlens.studies.findings import Findings
from robustlens.writers.atomic import Writer
from robustlens.writers.delimited import write_delimited
from robustlens.writers.sheets import Sheet


def study_files(findings: Findings, folder: Path) -> dict[Path, Writer]:
    findings = findings.with_settings_in_rows()
    files: dict[Path, Writer] = {}
    for name, rows in {"study": findings.rows, **findings.more_tables}.items():
        sheet = Sheet.of(list(rows[0]), [list(row.values()) for row in rows])
        files[folder / f"{name}.csv"] = partial(write_delimited, sheet)
    figures = {folder / f"{name}.png": figure_writer(plot, ".png") for name, plot in findings.plots.items()}
    return files | figures
