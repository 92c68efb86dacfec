"""Every module path of the first release."""

import subprocess
import sys

PATHS = """
algorithms algorithms.arrays algorithms.base algorithms.blocks algorithms.calibration algorithms.correlation
algorithms.diagnostics algorithms.errors algorithms.graph algorithms.greedy algorithms.linalg
algorithms.lpp_family algorithms.mcd algorithms.methods algorithms.methods.lpp algorithms.methods.lpp_l1
algorithms.methods.lpp_mcc algorithms.methods.mcd_pca algorithms.methods.pca algorithms.methods.pca_l1
algorithms.methods.pca_mcc algorithms.methods.projection_pursuit algorithms.methods.robpca
algorithms.neighbour_judge algorithms.neighbours algorithms.outlyingness algorithms.pairwise
algorithms.params algorithms.pca_family algorithms.progress algorithms.quantiles algorithms.registry
algorithms.scaling algorithms.skew algorithms.span algorithms.spatial algorithms.subspace
algorithms.subspace_judge algorithms.univariate workflow workflow.advice workflow.cli workflow.cli.arguments
workflow.cli.commands workflow.compare workflow.dataset workflow.details workflow.evidence workflow.examples
workflow.execute workflow.freezing workflow.gaps workflow.groups workflow.layout workflow.lineup
workflow.listing workflow.origin workflow.plots workflow.plots.cells workflow.plots.components
workflow.plots.evidence workflow.plots.fitting workflow.plots.labels workflow.plots.looks
workflow.plots.prepared workflow.plots.replay workflow.plots.samples workflow.plots.spec
workflow.preparation workflow.readers workflow.readers.builder workflow.readers.cells
workflow.readers.delimited workflow.readers.folder workflow.readers.images workflow.readers.matrices
workflow.readers.names workflow.readers.numbers workflow.readers.parquet workflow.readers.reading
workflow.readers.records workflow.readers.regular workflow.readers.spectra workflow.readers.structure
workflow.readers.summaries workflow.readers.workbook workflow.reasons workflow.recipe workflow.report
workflow.report.command workflow.report.content workflow.report.html workflow.report.methods
workflow.report.pdf workflow.run workflow.scoring workflow.session workflow.storage workflow.storage.archive
workflow.storage.checks workflow.storage.codec workflow.storage.schema workflow.studies
workflow.studies.findings workflow.studies.occlusion workflow.studies.standardization workflow.summary
workflow.table workflow.training workflow.transforms workflow.variations workflow.wording workflow.writers
workflow.writers.atomic workflow.writers.delimited workflow.writers.exports workflow.writers.figure
workflow.writers.results workflow.writers.sheets workflow.writers.study workflow.writers.workbook
"""
PROGRAM = """
import importlib, sys
from workflow.readers import builder, images
import algorithms, robustlens.results.run, workflow.run
assert workflow.run is robustlens.results.run and builder.TableBuilder and algorithms.scaling.fit_scaler
modules = [importlib.import_module(path) for path in sys.argv[1:]]
# No file may be loaded twice, or its classes would have twins.
assert all(sys.modules[each.__spec__.name] is each for each in modules)
assert not [each for each in modules if each.__name__.startswith("workflow.")]
"""


def test_every_earlier_import_path_gives_the_module_that_took_its_place():
    subprocess.run([sys.executable, "-c", PROGRAM, *PATHS.split()], check=True)
