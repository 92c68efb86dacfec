"""Every method, under the key that commands and saved files know it by."""

from algorithms.base import Estimator
from algorithms.methods.pca import PCA
from algorithms.methods.robpca import ROBPCA

METHODS: dict[str, type[Estimator]] = {
    "robpca": ROBPCA,
    "pca": PCA,
}
DEFAULT_METHOD = "robpca"
