"""What a stored file can hold. These keys, and the field names of their classes, are the file format."""

from algorithms.diagnosis.cell_screen import CellScreen
from algorithms.diagnosis.judge import Limits
from algorithms.diagnosis.patch_bank import PatchBank
from algorithms.numerics.subspace import Projection, Subspace
from algorithms.progress import Preview, Progress
from algorithms.registry import JUDGES
from algorithms.robust.cell_prediction import CellPredictor
from algorithms.robust.normal_scores import NormalScores
from algorithms.robust.scaling import Scaler
from robustlens.data.dataset import Dataset
from robustlens.data.edits import Edit
from robustlens.data.layout import Layout
from robustlens.data.photographs import Photographs
from robustlens.data.source import Origin, ReadOptions
from robustlens.data.table import Table
from robustlens.data.typed import TypedCells
from robustlens.preprocessing.preparation import Preparation
from robustlens.recipe import Recipe
from robustlens.results.appearance import Album, Appearance, UsualAppearance
from robustlens.results.decision import Decision
from robustlens.results.model import Model, Part
from robustlens.results.notes import Heading, Note
from robustlens.results.placement import Placement
from robustlens.results.run import Run
from robustlens.results.session import Project, Session
from robustlens.results.suggestion import Suggestion
from robustlens.results.training import RegularRange, Remembered, Training

VERSION = 3

TYPES: dict[str, type] = {
    "project": Project,
    "session": Session,
    "suggestion": Suggestion,
    "decision": Decision,
    "dataset": Dataset,
    "table": Table,
    "typed cells": TypedCells,
    "photographs": Photographs,
    "origin": Origin,
    "read options": ReadOptions,
    "edit": Edit,
    "recipe": Recipe,
    "run": Run,
    "heading": Heading,
    "placement": Placement,
    "note": Note,
    "iteration": Progress,
    "preview": Preview,
    "model": Model,
    "part": Part,
    "cell screen": CellScreen,
    "cell predictor": CellPredictor,
    "normal scores": NormalScores,
    "appearance": Appearance,
    "usual appearance": UsualAppearance,
    "album": Album,
    "patch bank": PatchBank,
    "remembered": Remembered,
    "preparation": Preparation,
    "layout": Layout,
    "scaler": Scaler,
    "projection": Projection,
    "subspace": Subspace,
    **JUDGES,
    **{key: part for judge in JUDGES.values() for key, part in judge.parts.items()},
    "limits": Limits,
    "training": Training,
    "baseline": RegularRange,
}
KEYS = {kind: key for key, kind in TYPES.items()}
