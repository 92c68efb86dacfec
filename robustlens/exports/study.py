"""The files of a study."""

from functools import partial
from pathlib import Path

from robustlens.exports.catalogue import figure_writer
from robustlens.studies.findings import Findings
from robustlens.writers.atomic import Writer
from robustlens.writers.delimited import write_delimited
from robustlens.writers.sheets import Sheet


def study_files(findings: Findings, folder: Path) -> dict[Path, Writer]:
    sheet = Sheet.of(list(findings.rows[0]), [list(row.values()) for row in findings.rows])
    figures = {folder / f"{name}.png": figure_writer(plot, ".png") for name, plot in findings.plots.items()}
    return {folder / "study.csv": partial(write_delimited, sheet), **figures}
