"""The experiments of the two papers."""

from workflow.studies.occlusion import Occlusion
from workflow.studies.standardization import Standardization

STUDIES: dict[str, type[Standardization | Occlusion]] = {
    "standardization": Standardization,
    "occlusion": Occlusion,
}
