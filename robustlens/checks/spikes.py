"""Spectra with cosmic spikes."""

from collections.abc import Iterator

import numpy as np

from robustlens.checks.finding import Finding
from robustlens.explain.spikes import is_despiked, spike_positions, spikes
from robustlens.results.remedy import Remedy
from robustlens.results.run import Run
from robustlens.steps.despike import Despike
from robustlens.wording import counted, flag, listed, shortened

KIND = "spike"
MOST_NAMED = 5
DESPIKE = Remedy("Despike", "Remove the spikes before any other step.", first_step=Despike())


def check(run: Run) -> Iterator[Finding]:
    rows = np.unique(spikes(run).rows)
    if not len(rows):
        return
    places = [
        f"{shortened(run.name_of(row), 40)} at {listed(spike_positions(run, row), 3)}"
        for row in rows[:MOST_NAMED].tolist()
    ]
    if len(rows) > MOST_NAMED:
        places.append(f"and {len(rows) - MOST_NAMED:,} more")
    samples = counted(len(rows), "sample")
    where = f"in {samples}: {'; '.join(places)}."
    gist = f"In {'; '.join(places)}."
    if is_despiked(run):
        yield Finding(
            f"Removed cosmic spikes {where}",
            KIND,
            rows=rows,
            title="Spikes removed",
            remark=samples,
            gist=gist,
        )
        return
    advice = f"The step Despike removes them{flag('--transform despike')}."
    if not run.is_fit:
        advice = "A model that is fitted with the step Despike removes them."
    yield Finding(
        f"Cosmic spikes {where} {advice}",
        KIND,
        rows=rows,
        remedies=(DESPIKE,) if run.is_fit else (),
        title="Cosmic spikes",
        remark=samples,
        gist=f"{gist} {advice}",
    )
