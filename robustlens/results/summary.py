"""A run in a sentence, and as plain data."""

import platform
from collections.abc import Mapping
from dataclasses import asdict
from importlib.metadata import version
from typing import Any, NamedTuple

import numpy as np

from algorithms.params import declared
from robustlens.recipe import SCALE
from robustlens.results.chance import chance_rate
from robustlens.results.model import Model, Part
from robustlens.results.run import NOT_ANALYSED, Run
from robustlens.steps import Step
from robustlens.wording import counted, listed


def headline(run: Run) -> str:
    if training := run.model.training:
        return f"{passes_in_words(run)}. Judged by the saved model of {training.name}: {fit_in_words(run)}"
    return f"{fit_in_words(run)} {flags_in_words(run)}"


def fit_in_words(run: Run) -> str:
    if run.model.flags_by_neighbours:
        return f"{_method_in_words(run)} {credit_in_words(run.model)}"
    return _method_in_words(run)


def credit_in_words(model: Model) -> str:
    """For a method whose flags are not its own work."""
    return f"The flags come from the neighbours, and the scores from {model.method.title}."


def _method_in_words(run: Run) -> str:
    model = run.model
    if model.groups:
        return f"{model.method.title} for each of {counted(len(model.groups), 'group')} of {run.recipe.by}."
    if model.method.follows_time:  # its components play no part in the flags
        return f"{model.method.title} from the samples before."
    part = model.only_part
    return f"{model.method.title}, {counted(part.k, 'component')}, {part.explained:.0%} explained."


def with_notes(words: str, run: Run) -> str:
    return "\n".join([words, *(f"Note: {note}" for note in run.warnings)])


def passes_in_words(run: Run) -> str:
    """For new samples."""
    tally = counts(run)
    failed = tally["flagged"]
    unjudged = tally["samples"] - tally["analysed"]
    words = f"{failed:,} failed, {tally['analysed'] - failed:,} passed"
    return f"{words}, {unjudged:,} not analysed" if unjudged else words


class FlagWords(NamedTuple):
    """The clauses of a sentence on the flags. All but the first may be empty."""

    total: str
    clear: str
    chance: str
    excluded: str


def flags_in_words(run: Run) -> str:
    marks = "", ", ", "; ", ". "
    return "".join(mark + words for mark, words in zip(marks, flag_words(run), strict=True) if words) + "."


def flag_words(run: Run) -> FlagWords:
    judged = run.verdicts != NOT_ANALYSED
    inside = judged & ~run.excluded
    outside = judged & run.excluded
    n, flagged, clear = (int(np.count_nonzero(inside & each)) for each in (judged, run.flagged, run.clear))
    rate = chance_rate(run)
    chance = ""
    if rate is not None and run.is_fit and run.p_values is not None:
        chance = f"all are taken as good, and the limits flag about {100 * rate:g}% of such samples"
    elif rate is not None and n * rate > 0.5:
        chance = f"chance alone would give about {counted(round(n * rate), 'flag')}"
    return FlagWords(
        f"{flagged:,} of {n:,} flagged",
        f"{'all' if clear == flagged else format(clear, ',')} of them strongly" if clear else "",
        chance,
        f"Of {outside.sum():,} excluded, {run.flagged[outside].sum():,} flagged" if outside.any() else "",
    )


def settings_in_words(run: Run) -> str:
    recipe = run.recipe
    known = declared(run.model.method)
    parts = [known[name].phrase(value) for name, value in recipe.parameters.items()]
    if recipe.classes:
        parts.append(f"classes from {recipe.classes}")
    if recipe.first or recipe.last:
        parts.append(f"range {recipe.first or 'first'} to {recipe.last or 'last'}")
    parts += [f"without {first} to {last}" for first, last in recipe.cuts]
    parts += [*map(_step_in_words, recipe.steps), SCALE.phrase(run.model.scale)]
    if recipe.by:
        parts.append(f"by {recipe.by}")
    if recipe.known_good:
        parts.append("known-good samples")
    if recipe.excluded:
        parts.append(f"{len(recipe.excluded):,} excluded")
    return f"{run.model.method.title}: {', '.join(parts)}."


def model_facts(model: Model) -> list[list[str]]:
    """The settings of a saved model, each as a name and a value."""
    training = model.saved_training()
    recipe = model.recipe
    facts = {
        "Built on": training.name,
        "Samples": f"{training.size:,}",
        "Variables": f"{len(model.layout.names):,}",
        "Cut out": listed(" to ".join(ends) for ends in recipe.cuts),
        "Missing codes": listed(f"{code:g}" for code in recipe.missing),
        "Steps": ", ".join(map(_step_in_words, recipe.steps)),
        "Scale": SCALE.titled(model.scale),
        "Method": model.method.title,
        "Groups": f"{len(model.groups)} of {recipe.by}" if model.groups else "",
        "Components": model.k_in_words,
        "Limits": "From known-good samples" if recipe.known_good else model.cutoff_kinds.capitalize(),
    }
    return [[name, value] for name, value in facts.items() if value]


def _step_in_words(step: Step) -> str:
    known = declared(step)
    settings = ", ".join(known[name].phrase(value) for name, value in step.changed.items())
    return f"{step.name} ({settings})" if settings else step.name


def counts(run: Run) -> dict[str, int]:
    by_verdict = np.bincount(run.verdicts, minlength=NOT_ANALYSED + 1).tolist()
    return {
        "samples": len(run),
        "analysed": len(run) - by_verdict[NOT_ANALYSED],
        "flagged": int(np.count_nonzero(run.flagged)),
        "excluded": int(np.count_nonzero(run.excluded)),
        "clear": int(np.count_nonzero(run.clear)),
        **dict(zip(run.verdict_names, by_verdict, strict=True)),
    }


def summary(run: Run, tally: Mapping[str, int] | None = None) -> dict[str, Any]:
    """`tally` stands in for the counts, if the run is but the last piece of a table."""
    model = run.model
    groups = {part.group: _of_part(part) for part in model.parts if part.group}
    # Scripts read these at the top level. With groups, "group" says whose they are.
    part = model.widest
    return {
        "data": run.dataset.table.name,
        "method": run.recipe.method,
        "parameters": run.recipe.estimator().get_params(),
        "known_good": run.recipe.known_good,
        "scale": model.scale,
        "cuts": [list(ends) for ends in run.recipe.cuts],
        "missing_codes": list(run.recipe.missing),
        "transforms": list(run.recipe.transforms),
        "steps": [{"name": step.key, **asdict(step)} for step in run.recipe.steps],
        **({"group": part.group} if groups else {}),
        **_of_part(part),
        **({"classes": run.recipe.classes} if run.recipe.classes else {}),
        **({"by": run.recipe.by, "groups": groups} if groups else {}),
        "cutoff_kind": part.limits.kind,
        "cutoff_level": part.limits.level,
        "counts": {"variables": len(model.layout.names), **(tally or counts(run))},
        "warnings": run.warnings,
        "versions": {
            "python": platform.python_version(),
            **{name: version(name) for name in ("robustlens", "numpy", "scipy")},
        },
    }


def _of_part(part: Part) -> dict[str, Any]:
    return {
        "components": part.k,
        "eigenvalues": part.variances.tolist(),
        "explained_variance_ratio": part.variance_ratios[: part.k].tolist(),
        "cutoffs": dict(zip(part.judge.vocabulary.keys, part.limits.cutoffs.tolist(), strict=True)),
    }
