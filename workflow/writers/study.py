"""The files of a study."""

from pathlib import Path

from workflow.studies.findings import Findings
from workflow.writers.atomic import refusing_unwritable, replacing


def study_files(findings: Findings, folder: Path) -> list[Path]:
    return [folder / "study.csv", *(folder / f"{name}.png" for name in findings.plots)]


def write_study(findings: Findings, folder: Path) -> None:
    import pandas as pd

    from workflow.writers.delimited import write_delimited
    from workflow.writers.figure import write_figure

    with refusing_unwritable(folder):
        folder.mkdir(parents=True, exist_ok=True)
    table, *figures = study_files(findings, folder)
    with replacing(table) as file:
        write_delimited(file, [pd.DataFrame(findings.rows)])
    for path, plot in zip(figures, findings.plots.values(), strict=True):
        write_figure(plot, path)
