"""Which methods and steps suit some data, and so are offered first."""

from robustlens.data.dataset import Dataset
from robustlens.data.layout import Kind, whole_layout
from robustlens.results.session import Session
from robustlens.steps import STEPS, Step

LEADING = {
    Kind.TABLE: ("robpca", "cellwise", "lpp-mcc"),
    Kind.SPECTRA: ("robpca", "pp-pca", "cellwise"),
    Kind.IMAGES: ("robpca", "pca-mcc", "lpp-mcc"),
    Kind.PHOTOGRAPHS: ("robpca", "pca-mcc", "lpp-mcc"),
}


def leading_methods(session: Session) -> list[str]:
    """Three for the kind of data, after the suggested one if that is another."""
    keys = list(LEADING[Kind(whole_layout(session.dataset).kind)])
    suggested = session.suggestion.method if session.suggestion else ""
    return [suggested, *keys] if suggested and suggested not in keys else keys


def suitable_steps(dataset: Dataset) -> list[type[Step]]:
    """The steps that mean something for this kind of data."""
    kind = whole_layout(dataset).kind
    if kind == Kind.PHOTOGRAPHS:
        return []
    return [
        step
        for step in STEPS.values()
        if kind == Kind.SPECTRA or not step.for_spectra or (kind == Kind.IMAGES and step.for_images)
    ]
