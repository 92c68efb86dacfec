"""New samples that come at another pace than those from which a forecast was learned."""

from collections.abc import Iterator

import numpy as np

from algorithms.diagnosis.forecast_judge import LONGEST_GAP, ForecastJudge, usual_step
from robustlens.checks.finding import Finding
from robustlens.results.run import Run
from robustlens.results.timeline import timeline

KIND = "pace"
TOLERANCE = 1.5
FEWEST_ROWS = 10


def check(run: Run) -> Iterator[Finding]:
    if run.is_fit or not run.model.method.follows_time or not (line := timeline(run)):
        return
    training = run.model.training
    is_other_column = training and training.time != line.column
    doubt = f" Or {line.column} is in another unit than their times." if is_other_column else ""
    for view in run.views:
        judge = view.part.judge
        if not isinstance(judge, ForecastJudge) or not judge.step or len(view.rows) < FEWEST_ROWS:
            continue
        ratio = usual_step(np.unique(line.values[view.rows])) / judge.step
        if not ratio or 1 / TOLERANCE <= ratio <= TOLERANCE:
            continue
        among = f" in {view.part.group}" if view.part.group else ""
        outcome = "most are judged without a past" if ratio > LONGEST_GAP else "the limits may not hold"
        yield Finding(
            f"The samples{among} are {ratio:.3g} times as far apart in time as the known-good ones, "
            f"so {outcome}.{doubt}",
            KIND,
        )
