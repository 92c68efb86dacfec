"""The earlier name of `robustlens`. Programs that import from it keep working."""

from algorithms.forwarding import Forwarder

# A module that is not listed has the same path in `robustlens`. Single names are in `robustlens.moved`.
MOVED = {
    "advice": "retired.advice",
    "compare": "results.compare",
    "dataset": "data.dataset",
    "details": "inspection.details",
    "evidence": "explain.evidence",
    "execute": "analysis.fitting",
    "freezing": "analysis.models",
    "gaps": "preprocessing.missing",
    "groups": "results.groups",
    "layout": "data.layout",
    "lineup": "results.samples",
    "listing": "inspection.sample_table",
    "origin": "data.source",
    "preparation": "preprocessing.preparation",
    "readers.builder": "readers.text.builder",
    "readers.cells": "readers.text.cells",
    "readers.delimited": "readers.text.delimited",
    "readers.numbers": "readers.text.numbers",
    "readers.records": "readers.text.records",
    "readers.regular": "readers.text.regular",
    "readers.structure": "readers.text.structure",
    "readers.summaries": "readers.text.summaries",
    "reasons": "explain.sentences",
    "run": "results.run",
    "scoring": "analysis.scoring",
    "session": "results.session",
    "summary": "results.summary",
    "table": "data.table",
    "training": "results.training",
    "transforms": "retired.transforms",
    "variations": "analysis.stability",
    "writers.exports": "exports.catalogue",
    "writers.results": "exports.results",
    "writers.study": "exports.study",
}

__path__: list[str] = []  # makes this a package, so that Python asks for its modules
Forwarder(__name__, "robustlens", MOVED).install()
