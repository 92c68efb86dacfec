"""Where the modules and names of earlier releases are now. `forwarding` explains the tables."""

MOVED = {
    "arrays": "numerics.arrays",
    "base": "families.base",
    "blocks": "numerics.blocks",
    "calibration": "diagnosis.calibration",
    "correlation": "robust.correlation",
    "diagnostics": "diagnosis.judge",
    "graph": "numerics.graph",
    "greedy": "robust.greedy",
    "linalg": "numerics.linalg",
    "lpp_family": "families.lpp_family",
    "mcd": "robust.mcd",
    "neighbour_judge": "diagnosis.neighbour_judge",
    "neighbours": "numerics.neighbours",
    "outlyingness": "robust.outlyingness",
    "pairwise": "robust.pairwise",
    "pca_family": "families.pca_family",
    "quantiles": "numerics.quantiles",
    "scaling": "robust.scaling",
    "skew": "diagnosis.skew_judge",
    "span": "numerics.span",
    "spatial": "robust.spatial",
    "subspace": "numerics.subspace",
    "subspace_judge": "diagnosis.subspace_judge",
    "univariate": "numerics.univariate",
}

NAMES = {
    "diagnosis.subspace_judge.LocationScale": "diagnosis.textbook.LocationScale",
    "diagnosis.subspace_judge.orthogonal_cutoffs": "diagnosis.textbook.orthogonal_cutoffs",
    "diagnosis.subspace_judge.textbook_limits": "diagnosis.textbook.textbook_limits",
    "moved.Forwarder": "forwarding.Forwarder",
}
