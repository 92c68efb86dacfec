"""Every method, under the key that commands and saved files know it by."""

from algorithms.base import Estimator
from algorithms.methods.lpp import LPP
from algorithms.methods.lpp_l1 import LPPL1
from algorithms.methods.lpp_mcc import LPPMCC
from algorithms.methods.mcd_pca import MCDPCA
from algorithms.methods.pca import PCA
from algorithms.methods.pca_l1 import PCAL1
from algorithms.methods.pca_mcc import PCAMCC
from algorithms.methods.projection_pursuit import ProjectionPursuitPCA
from algorithms.methods.robpca import ROBPCA

METHODS: dict[str, type[Estimator]] = {
    "robpca": ROBPCA,
    "pca": PCA,
    "mcd-pca": MCDPCA,
    "pp-pca": ProjectionPursuitPCA,
    "pca-l1": PCAL1,
    "pca-mcc": PCAMCC,
    "lpp": LPP,
    "lpp-l1": LPPL1,
    "lpp-mcc": LPPMCC,
}
DEFAULT_METHOD = "robpca"
