"""Every method, judge and kind of cutoffs, under the key that commands and saved files know it by."""

from collections import ChainMap
from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any

from algorithms.diagnosis.judge import CutoffKind, Judge
from algorithms.families.base import Estimator
from algorithms.methods.forecast import Forecast

# In the order of the window's list. Each class is named by its module, so that a new method is one line.
_CLASSES = {
    "robpca": "robpca:ROBPCA",
    "pca": "pca:PCA",
    "mcd-pca": "mcd_pca:MCDPCA",
    "pp-pca": "projection_pursuit:ProjectionPursuitPCA",
    "pca-l1": "pca_l1:PCAL1",
    "pca-mcc": "pca_mcc:PCAMCC",
    "cellwise": "cellwise:CellwisePCA",
    "lpp": "lpp:LPP",
    "lpp-l1": "lpp_l1:LPPL1",
    "lpp-mcc": "lpp_mcc:LPPMCC",
}
METHODS: dict[str, type[Estimator]] = {
    key: resolve_name(f"algorithms.methods.{name}") for key, name in _CLASSES.items()
}
# What a recipe may name. A forecast needs times and known-good samples, which no estimator is given.
OFFERED: Mapping[str, type[Estimator]] = ChainMap({"forecast": Forecast}, METHODS)
DEFAULT_METHOD = "robpca"

_JUDGES = (
    "subspace_judge:SubspaceJudge",
    "skew_judge:SkewJudge",
    "neighbour_judge:NeighbourJudge",
    "cell_judge:CellJudge",
    "forecast_judge:ForecastJudge",
)
_CUTOFFS = (
    "textbook:TEXTBOOK",
    "calibration:CALIBRATED",
    "adaptive:ADAPTIVE",
    "skew_judge:ADJUSTED_BOXPLOT",
    "neighbour_judge:EMPIRICAL",
    "cell_judge:CELLWISE",
    "conformal:KNOWN_GOOD",
)


def _by_key(names: tuple[str, ...]) -> dict[str, Any]:
    found = (resolve_name(f"algorithms.diagnosis.{name}") for name in names)
    return {item.key: item for item in found}


JUDGES: dict[str, type[Judge]] = _by_key(_JUDGES)
CUTOFFS: dict[str, CutoffKind] = _by_key(_CUTOFFS)
