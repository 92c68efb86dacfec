"""The terms on which limits from known-good samples hold."""

from robustlens.checks.finding import Finding
from robustlens.results.model import Model
from robustlens.results.run import Run
from robustlens.wording import listed

KIND = "known good"


def check(run: Run) -> list[Finding]:
    return known_good_terms(run.model)


def known_good_terms(model: Model) -> list[Finding]:
    if not model.recipe.known_good:
        return []
    if drifting := dict.fromkeys(name for part in model.parts for name in part.drifting):
        words = (
            f"Judged by the change from sample to sample, because of drift in the known-good period: "
            f"{listed(drifting, 20)}. A lasting step there shows only once, as it happens. "
            "The process was not steady, so no rate of false alarms is promised."
        )
        return [Finding(words, KIND)]
    words = "The limits come from known-good samples, and suit only new ones that are drawn like them."
    if model.parts[0].judge.own_subspace and model.method.counterpart != model.recipe.method:
        words += (
            f" Nothing is trimmed, so the model is classical PCA; {model.method.title} only set its size."
        )
    return [Finding(words, KIND)]
