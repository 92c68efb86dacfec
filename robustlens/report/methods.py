"""How a run was made, in a paragraph that could go into a paper."""

from importlib.metadata import version

from algorithms.citation import Citation
from algorithms.diagnosis.forecast_judge import NEWEST_WEIGHT
from algorithms.diagnosis.patch_bank import CLOSEST_PICTURES
from algorithms.methods.forecast import LAGS, RIDGE
from algorithms.registry import CUTOFFS
from robustlens.analysis.appearance import ALBUM_SIZE
from robustlens.data.layout import Kind
from robustlens.results.model import Model
from robustlens.results.run import Run
from robustlens.results.summary import credit_in_words
from robustlens.wording import counted, listed, number

SCALES = {
    "none": "The variables were not scaled.",
    "classical": "Each variable was centred on its mean and divided by its standard deviation.",
    "robust": "Each variable was centred on its median and divided by its median absolute deviation.",
    "soft": "Each variable was centred on its median and divided by its median absolute deviation, and the "
    "result z was replaced by 2 asinh(z/2), which draws in long tails.",
    "pareto": "Each variable was centred on its mean and divided by the root of its standard deviation.",
}
DINOV2 = Citation("Oquab and others", 2023, "DINOv2: learning robust visual features without supervision.")
CONTENT = (
    f"Each image was resized to 224 × 224 pixels, and described by the class token of DINOv2-small "
    f"({DINOV2.short}) at unit length. Its heat map gives each patch token's mean distance to the closest "
    f"token in each of the {CLOSEST_PICTURES} images that match it best, "
    f"among up to {ALBUM_SIZE} fitted ones."
)


def methods_paragraph(run: Run) -> str:
    model = run.model
    recipe = run.recipe
    size = model.training.size if model.training else len(run.fitted_rows)
    steps = [_cited(step.description, step.citation) for step in recipe.steps]
    bands = listed(f"{first} to {last}" for first, last in recipe.cuts)
    judged = "these samples in time order" if model.method.follows_time else "each of these samples alone"
    sentences = [
        CONTENT if model.layout.kind == Kind.PHOTOGRAPHS else "",
        f"The variables from {bands} were cut out." if bands else "",
        f"The samples were transformed by {', then '.join(steps)}." if steps else "",
        SCALES[model.scale],
        _forecasting(model, size) if model.method.follows_time else f"{_method(model)} {_fit(model, size)}.",
        f"Each sample was tied to the nearest of its own class, as given by {recipe.classes}."
        if recipe.classes
        else "",
        f"That model, saved from {model.training.name}, judged {judged}." if model.training else "",
        f"Left out of the fit, but judged by it: {counted(len(recipe.excluded), 'sample')}."
        if recipe.excluded
        else "",
        "Missing values were filled in from the fit." if len(run.placement.filled_rows) else "",
        _flagging(model),
        "Samples in time order depend on each other, so here they hold only roughly."
        if model.method.follows_time
        else "",
        credit_in_words(model) if model.flags_by_neighbours else "",
        f"The analysis used RobustLens {version('robustlens')}.",
    ]
    return " ".join(filter(None, sentences))


def _method(model: Model) -> str:
    """Known-good samples are fitted without trimming, whichever method chose the number of components."""
    if model.recipe.known_good and model.parts[0].judge.own_subspace:
        return "Classical PCA"
    return _cited(model.method.title, model.method.citation)


def _fit(model: Model, size: int) -> str:
    samples = f"{counted(size, 'sample')} of {counted(len(model.layout.names), 'variable')}"
    if not model.groups:
        return f"with {counted(model.only_part.k, 'component')} was fitted to {samples}"
    components = "1 component" if model.widest.k == 1 else f"{model.k_in_words} components"
    return (
        f"with {components} was fitted to each of the {len(model.groups)} groups of {model.recipe.by}, "
        f"which were scaled and judged on their own, and hold {samples}"
    )


def _forecasting(model: Model, size: int) -> str:
    drifting = dict.fromkeys(name for part in model.parts for name in part.drifting)
    sentences = [
        f"Each sample was forecast from the {LAGS} before it by a "
        f"{_cited('vector autoregression', model.method.citation)} with a ridge of {RIDGE}, "
        f"which was learned from {counted(size, 'known-good sample')} "
        f"of {counted(len(model.layout.names), 'variable')}.",
        f"Each group of {model.recipe.by} had its own." if model.groups else "",
        f"Because of drift, changes took the place of values for {listed(drifting)}." if drifting else "",
        "The sudden distance is the Mahalanobis length of the forecast's error. The lasting distance is "
        f"the root of a moving mean of its capped square, with a weight of {NEWEST_WEIGHT} on the newest.",
        "The scores and loadings are those of classical PCA, and play no part in the flags.",
    ]
    return " ".join(filter(None, sentences))


def _flagging(model: Model) -> str:
    noun = " distance" if model.method.follows_time else ""
    first, second = (name.lower() + noun for name in model.vocabulary.distances)
    kinds = dict.fromkeys(CUTOFFS[part.limits.kind].describe(part.limits) for part in model.parts)
    passed = f"its {first} or its {second} exceeded its group's cutoffs"
    if not model.groups:
        across, up = map(number, model.only_part.limits.cutoffs)
        passed = f"its {first} exceeded {across} or its {second} exceeded {up}"
    return f"A sample was flagged if {passed}, which are {' or '.join(kinds)}."


def _cited(name: str, citation: str | None) -> str:
    return f"{name} ({citation.short})" if isinstance(citation, Citation) else name


def references(run: Run) -> list[str]:
    steps = (step.citation for step in run.recipe.steps)
    cutoffs = (CUTOFFS[part.limits.kind].citation for part in run.model.parts)
    network = DINOV2 if run.model.layout.kind == Kind.PHOTOGRAPHS else None
    return sorted(set(filter(None, (run.model.method.citation, network, *cutoffs, *steps))))
