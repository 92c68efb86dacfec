"""robpy's DDC on a matrix of doubles. It runs in an environment of its own, and imports nothing of ours."""

import sys
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from robpy.outliers import DDC

warnings.simplefilter("ignore")
for source in Path(sys.argv[1]).glob("*.npy"):
    try:
        model = DDC().fit(pd.DataFrame(np.load(source)))
    except ValueError as refusal:
        print(f"DDC refuses {source.stem}: {refusal}", file=sys.stderr)
        continue
    np.savez(
        source.with_suffix(".npz"), z=np.asarray(model.standardized_residuals_, float), limit=model.cutoff
    )
