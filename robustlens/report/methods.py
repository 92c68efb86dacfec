"""How a run was made, in a paragraph that could go into a paper."""

from importlib.metadata import version

from algorithms.citation import Citation
from algorithms.params import declared
from algorithms.registry import CUTOFFS
from robustlens.results.run import Run
from robustlens.wording import counted, listed, number

SCALES = {
    "none": "The variables were not scaled.",
    "classical": "Each variable was centred on its mean and divided by its standard deviation.",
    "robust": "Each variable was centred on its median and divided by its median absolute deviation.",
    "soft": "Each variable was centred on its median and divided by its median absolute deviation, and the "
    "result z was replaced by 2 asinh(z/2), which draws in long tails.",
    "pareto": "Each variable was centred on its mean and divided by the root of its standard deviation.",
}


def methods_paragraph(run: Run) -> str:
    model = run.model
    recipe = run.recipe
    limits = run.limits
    size = model.training.size if model.training else len(run.fitted_rows)
    method = _cited(model.method.title, model.method.citation)
    steps = [_cited(step.description, step.citation) for step in recipe.steps]
    known = declared(model.method)
    settings = [
        known[name].phrase(value)
        for name, value in recipe.estimator().get_params().items()
        if name not in ("n_components", "cutoffs", "level") and value is not None and value is not False
    ]
    first, second = (
        f"{name.lower()} exceeded {number(cutoff)}"
        for name, cutoff in zip(run.vocabulary.distances, limits.cutoffs, strict=True)
    )
    bands = listed(f"{first} to {last}" for first, last in recipe.cuts)
    sentences = [
        f"The variables from {bands} were cut out." if bands else "",
        f"The samples were transformed by {', then '.join(steps)}." if steps else "",
        SCALES[model.preparation.scale],
        f"{method} with {counted(model.k, 'component')} was fitted to "
        f"{counted(size, 'sample')} of {counted(len(model.layout.names), 'variable')} "
        f"({', '.join(settings)}).",
        f"Each of the {len(model.groups)} groups of {recipe.by} was scaled, fitted and judged on its own; "
        f"the components and cutoffs given here are those of {model.group}."
        if model.groups
        else "",
        f"That model, saved from {model.training.name}, judged each of these samples alone."
        if model.training
        else "",
        f"Left out of the fit, but judged by it: {counted(len(recipe.excluded), 'sample')}."
        if recipe.excluded
        else "",
        "Missing values were filled in from the fit." if len(run.placement.filled_rows) else "",
        f"A sample was flagged if its {first} or its {second}, "
        f"which are {CUTOFFS[limits.kind].describe(limits)}.",
        f"The analysis used RobustLens {version('robustlens')}.",
    ]
    return " ".join(filter(None, sentences))


def _cited(name: str, citation: str | None) -> str:
    return f"{name} ({citation.short})" if isinstance(citation, Citation) else name


def references(run: Run) -> list[str]:
    steps = (step.citation for step in run.recipe.steps)
    return sorted(set(filter(None, (run.model.method.citation, CUTOFFS[run.limits.kind].citation, *steps))))
