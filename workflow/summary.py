"""A run in a sentence, and as plain data."""

import platform
from importlib.metadata import version
from typing import Any

import numpy as np

from workflow.run import NOT_ANALYSED, Run
from workflow.wording import counted


def headline(run: Run) -> str:
    model, numbers = run.model, counts(run)
    flagged, clear = numbers["flagged"], numbers["clear"]
    tiers = f", {'all' if clear == flagged else format(clear, ',')} of them clearly" if clear else ""
    return (
        f"{model.method.title}, {counted(model.k, 'component')}, {model.explained:.0%} explained. "
        f"{flagged:,} of {numbers['analysed']:,} flagged{tiers}."
    )


def counts(run: Run) -> dict[str, int]:
    by_verdict = np.bincount(run.verdicts, minlength=NOT_ANALYSED + 1).tolist()
    return {
        "samples": len(run),
        "variables": len(run.model.layout.names),
        "analysed": len(run) - by_verdict[NOT_ANALYSED],
        "flagged": int(np.count_nonzero(run.flagged)),
        "clear": int(np.count_nonzero(run.clear)),
        **dict(zip(run.verdict_names, by_verdict, strict=True)),
    }


def summary(run: Run) -> dict[str, Any]:
    model = run.model
    return {
        "data": run.dataset.table.name,
        "method": run.recipe.method,
        "parameters": run.recipe.estimator().get_params(),
        "components": model.k,
        "scale": model.preparation.scale,
        "eigenvalues": model.variances.tolist(),
        "explained_variance_ratio": model.spectrum[: model.k].tolist(),
        "cutoffs": dict(zip(run.vocabulary.keys, run.limits.cutoffs.tolist(), strict=True)),
        "cutoff_kind": run.limits.kind,
        "counts": counts(run),
        "warnings": list(run.warnings),
        "versions": {
            "python": platform.python_version(),
            **{name: version(name) for name in ("robustlens", "numpy", "scipy")},
        },
    }
