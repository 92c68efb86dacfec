"""What a stored file can hold. These keys, and the field names of their classes, are the file format."""

from algorithms.diagnostics import Limits
from algorithms.neighbour_judge import NeighbourJudge
from algorithms.progress import Preview, Progress
from algorithms.scaling import Scaler
from algorithms.skew import SkewJudge, Whiskers
from algorithms.subspace import Projection, Subspace
from algorithms.subspace_judge import SubspaceJudge
from workflow.dataset import Dataset
from workflow.layout import Layout
from workflow.origin import Origin, ReadOptions
from workflow.preparation import Preparation
from workflow.recipe import Recipe
from workflow.run import Model, Note, Placement, Run
from workflow.session import Project, Session
from workflow.table import Table
from workflow.training import Baseline, Training

VERSION = 1

TYPES: dict[str, type] = {
    "project": Project,
    "session": Session,
    "dataset": Dataset,
    "table": Table,
    "origin": Origin,
    "read options": ReadOptions,
    "recipe": Recipe,
    "run": Run,
    "placement": Placement,
    "note": Note,
    "iteration": Progress,
    "preview": Preview,
    "model": Model,
    "preparation": Preparation,
    "layout": Layout,
    "scaler": Scaler,
    "projection": Projection,
    "subspace": Subspace,
    "subspace judge": SubspaceJudge,
    "skew judge": SkewJudge,
    "neighbour judge": NeighbourJudge,
    "whiskers": Whiskers,
    "limits": Limits,
    "training": Training,
    "baseline": Baseline,
}
KEYS = {kind: key for key, kind in TYPES.items()}
