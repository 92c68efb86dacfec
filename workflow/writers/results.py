"""The folder of result files."""

import json
from contextlib import ExitStack
from pathlib import Path

from algorithms.progress import Callback, Reporter
from workflow.run import Run
from workflow.summary import summary
from workflow.writers.atomic import refusing_unwritable, replacing

RESULT_FILES = ("samples.csv", "loadings.csv", "summary.json")


def write_results(run: Run, folder: Path, progress: Callback | None = None) -> None:
    """No file is replaced until all are complete."""
    from workflow.writers.delimited import write_delimited
    from workflow.writers.frames import loadings_frame, sample_frames

    reporter = Reporter(progress)
    reporter.stage("Writing the results")
    with refusing_unwritable(folder), ExitStack() as stack:
        folder.mkdir(parents=True, exist_ok=True)
        samples, loadings, facts = (stack.enter_context(replacing(folder / name)) for name in RESULT_FILES)
        write_delimited(samples, sample_frames(run, reporter))
        write_delimited(loadings, [loadings_frame(run)])
        facts.write(json.dumps(summary(run), indent=2, ensure_ascii=False).encode())
        for file in (samples, loadings, facts):
            file.flush()
