"""The result tables, a piece at a time so that large ones need little memory and can be cancelled."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from algorithms.arrays import Array
from algorithms.progress import Reporter
from workflow.reasons import reasons
from workflow.run import NOT_ANALYSED, Run
from workflow.table import text_array

PIECE_CELLS = 20_000


def pieces(rows: Array, width: int, progress: Reporter) -> Iterator[Array]:
    size = max(1, PIECE_CELLS // width)
    for start in range(0, max(len(rows), 1), size):
        progress.step(start, len(rows))
        yield rows[start : start + size]


def sample_frames(run: Run, progress: Reporter) -> Iterator[pd.DataFrame]:
    width = 12 + run.model.k + len(run.dataset.metadata)
    return (sample_frame(run, rows) for rows in pieces(np.arange(len(run)), width, progress))


def sample_frame(run: Run, rows: Array) -> pd.DataFrame:
    verdicts, (top_variables, sentences) = run.verdicts[rows], reasons(run, rows)
    columns = {
        "row": rows + 1,
        "label": text_array([run.dataset.label_of(row) for row in rows]),
        "verdict": text_array(run.verdict_names)[verdicts],
        "outlier": pd.arrays.IntegerArray(run.flagged[rows].astype(int), verdicts == NOT_ANALYSED),
        "severity": run.severity[rows],
        "tier": run.tier(rows),
        "excluded": run.excluded[rows].astype(int),
        "top_variable": top_variables,
        "reason": sentences,
        **dict(zip(run.vocabulary.keys, run.distances[rows].T, strict=True)),
        **dict(zip(run.model.component_names, run.scores[rows].T, strict=True)),
    }
    if run.stability is not None:
        columns["stability"] = run.stability[rows]
    for name in run.dataset.metadata:
        heading = name
        while heading in columns:
            heading += " (input)"
        columns[heading] = run.dataset.table.column(name)[rows]
    return pd.DataFrame(columns)


def loadings_frame(run: Run) -> pd.DataFrame:
    frame = pd.DataFrame(run.model.projection.components.T, columns=run.model.component_names)
    frame.insert(0, "variable", run.model.layout.names)
    return frame
