"""The names of runs, which tell them apart."""

from algorithms.params import declared
from robustlens.recipe import SCALE
from robustlens.results.run import Run
from robustlens.wording import listed, shortened


def description(run: Run) -> str:
    """The method, k, the steps, the groups and the exclusions."""
    stem = f"{'' if run.is_fit else 'Saved '}{run.model.method.title}, {run.model.k_in_words}"
    stem = ", ".join([stem, *(step.name for step in run.recipe.steps)])
    if run.recipe.by:
        stem += f", by {run.recipe.by}"
    if run.recipe.excluded:
        stem += f", {len(run.recipe.excluded):,} out"
    return stem


def differences(run: Run, first: Run) -> list[str]:
    """What else sets a run apart from the first one."""
    recipe = run.recipe
    words = [*_other_parameters(run, first), *_other_step_settings(run, first)]
    if recipe.scale != first.recipe.scale:
        words.append(SCALE.phrase(run.model.scale))
    if recipe.known_good != first.recipe.known_good:
        words.append("known good" if recipe.known_good else "not known good")
    if recipe.classes and recipe.classes != first.recipe.classes:
        words.append(f"ties within {recipe.classes}")
    return words + _other_variables(run, first)


def _other_parameters(run: Run, first: Run) -> list[str]:
    known = declared(run.model.method)
    words = []
    for name, param in known.items():
        value = run.recipe.parameters.get(name, param.default)
        shown_already = name == "n_components" and description(run) != description(first)
        overruled = name == "cutoffs" and run.recipe.known_good
        if value != first.recipe.parameters.get(name, param.default) and not (shown_already or overruled):
            words.append(param.phrase(value))
    return words


def _other_step_settings(run: Run, first: Run) -> list[str]:
    earlier = {step.name: step for step in first.recipe.steps}
    return [
        param.phrase(getattr(step, name))
        for step in run.recipe.steps
        for name, param in declared(step).items()
        if getattr(step, name) != getattr(earlier.get(step.name, step), name)
    ]


def _other_variables(run: Run, first: Run) -> list[str]:
    recipe = run.recipe
    words = []
    if (recipe.first, recipe.last) != (first.recipe.first, first.recipe.last):
        words.append(f"{recipe.first or 'first'} to {recipe.last or 'last'}")
    if recipe.cuts != first.recipe.cuts:
        words.append(f"cut {listed(map(' to '.join, recipe.cuts), 2)}" if recipe.cuts else "no cuts")
    for word, one, other in (("with", run, first), ("without", first, run)):
        if names := sorted(set(one.dataset.variables) - set(other.dataset.variables)):
            words.append(f"{word} {listed((shortened(name, 20) for name in names), 2)}")
    return words
