"""The experiments of the two papers."""

from robustlens.studies.occlusion import Occlusion
from robustlens.studies.standardization import Standardization

STUDIES: dict[str, type[Standardization | Occlusion]] = {
    "standardization": Standardization,
    "occlusion": Occlusion,
}
