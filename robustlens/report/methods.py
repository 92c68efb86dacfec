"""How a run was made, in a paragraph that could go into a paper."""

from importlib.metadata import version

from algorithms import METHODS
from algorithms.params import declared, spelled
from robustlens.results.run import Run
from robustlens.wording import counted, number

SCALES = {
    "none": "The variables were not scaled.",
    "classical": "Each variable was centred on its mean and divided by its standard deviation.",
    "robust": "Each variable was centred on its median and divided by its median absolute deviation.",
}
TRANSFORMS = {
    "log": "the natural logarithm",
    "snv": "the standard normal variate (Barnes, Dhanoa and Lister 1989)",
    "savgol": (
        "a Savitzky–Golay filter (Savitzky and Golay 1964; "
        "window {window}, order {order}, derivative {derivative})"
    ),
}
CUTOFFS = {
    "textbook": "the cutoffs of Hubert, Rousseeuw and Vanden Branden (2005) at the {level:g} level",
    "calibrated": "cutoffs at the {level:g} level, calibrated on distances held out in ten folds",
    "adjusted boxplot": "the skew-adjusted cutoffs of Hubert, Rousseeuw and Verdonck (2009)",
    "empirical": "empirical cutoffs from the median and the median absolute deviation",
}
REFERENCES = {
    "snv": "Barnes, Dhanoa and Lister (1989), Standard normal variate transformation and de-trending of "
    "near-infrared diffuse reflectance spectra, Applied Spectroscopy 43, 772-777.",
    "savgol": "Savitzky and Golay (1964), Smoothing and differentiation of data by simplified least squares "
    "procedures, Analytical Chemistry 36, 1627-1639.",
    "textbook": METHODS["robpca"].citation,
    "adjusted boxplot": "Hubert, Rousseeuw and Verdonck (2009), "
    "Robust PCA for skewed data and its outlier map, "
    "Computational Statistics and Data Analysis 53, 2264-2274.",
}


def methods_paragraph(run: Run) -> str:
    model, recipe, limits = run.model, run.recipe, run.limits
    size = model.training.size if model.training else len(run.fitted_rows)
    authors, year = model.method.citation.partition(")")[0].split(" (")
    steps = [TRANSFORMS[name].format(**vars(recipe)) for name in recipe.transforms]
    known = declared(model.method)
    settings = [
        known[name].label.lower() + f" {spelled(value)}" * (value is not True)
        for name, value in recipe.estimator().get_params().items()
        if name not in ("n_components", "cutoffs", "level") and value is not None and value is not False
    ]
    first, second = (
        f"{name.lower()} exceeded {number(cutoff)}"
        for name, cutoff in zip(run.vocabulary.distances, limits.cutoffs, strict=True)
    )
    sentences = [
        f"The samples were transformed by {', then '.join(steps)}." * bool(steps),
        SCALES[model.preparation.scale],
        f"{model.method.title} ({authors} {year}) with {counted(model.k, 'component')} was fitted to "
        f"{counted(size, 'sample')} of {counted(len(model.layout.names), 'variable')} "
        f"({', '.join(settings)}).",
        f"That model, saved from {model.training.name}, judged each of these samples alone."
        if model.training
        else "",
        f"Left out of the fit, but judged by it: {counted(len(recipe.excluded), 'sample')}."
        * bool(recipe.excluded),
        "Missing values were filled in from the fit." * bool(len(run.placement.filled_rows)),
        f"A sample was flagged if its {first} or its {second}, "
        f"which are {CUTOFFS[limits.kind].format(level=limits.level)}.",
        f"The analysis used RobustLens {version('robustlens')}.",
    ]
    return " ".join(filter(None, sentences))


def references(run: Run) -> list[str]:
    used = (*run.recipe.transforms, run.limits.kind)
    return sorted({run.model.method.citation, *(REFERENCES[key] for key in used if key in REFERENCES)})
