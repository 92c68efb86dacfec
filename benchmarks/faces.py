"""What each part of LPP-MCC earns in the occlusion study. Each file holds images, with their classes."""

from pathlib import Path

import numpy as np

from benchmarks.common import print_table
from robustlens.data.dataset import Dataset
from robustlens.readers import read_table
from robustlens.recipe import Recipe
from robustlens.studies.occlusion import Occlusion

COMPONENTS = 30
PER_CLASS = 5
REPEATS = 5
SHARES = (0, 0.4)
# The widest kernel weighs ties all but equally, which leaves correntropy no say.
VARIANTS = {
    "LPP": Recipe(method="lpp"),
    "LPP-MCC": Recipe(method="lpp-mcc"),
    "without correntropy": Recipe(method="lpp-mcc", parameters={"kernel": 100.0}),
    "without correntropy or gate": Recipe(method="lpp-mcc", parameters={"kernel": 100.0, "gate": False}),
    "without the ridge": Recipe(method="lpp-mcc", parameters={"ridge": 0.0}),
}


def run(paths: list[Path]) -> None:
    for path in paths:
        print_table([path.name, "Neighbours: clean / covered", "Classes: clean / covered"], _lines(path))


def _lines(path: Path) -> list[list[object]]:
    dataset = Dataset.of(read_table(path))
    study = Occlusion(classes=dataset.metadata[0], per_class=PER_CLASS)
    trials = [[study.trial(dataset, repeat, share) for repeat in range(REPEATS)] for share in SHARES]

    def rates(recipe: Recipe) -> str:
        recipe = recipe.with_parameters(n_components=COMPONENTS)
        found = [[trial.accuracy(recipe) for trial in repeats] for repeats in trials]
        return " / ".join(f"{np.mean(each):.0f} ± {np.std(each, ddof=1):.0f}" for each in found)

    return [[name, rates(recipe), rates(recipe.with_classes("class"))] for name, recipe in VARIANTS.items()]
