"""Whole commands, from their start to the written files, beside the script that a user would write."""

import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.common import COMMAND, K, contaminated, print_table, seconds, write_csv

# It is not robust, gives no reasons and saves no model.
SCRIPT = f"""
import sys
import numpy as np
import pandas as pd
from sklearn.decomposition import PCA

source, target = sys.argv[1:]
X = np.load(source) if source.endswith(".npy") else pd.read_csv(source, index_col=0).to_numpy()
X = X.reshape(len(X), -1)
model = PCA({K}, random_state=0).fit(X)
scores = model.transform(X)
table = pd.DataFrame(scores)
table["score distance"] = np.linalg.norm(scores / np.sqrt(model.explained_variance_), axis=1)
table["orthogonal distance"] = np.linalg.norm(X - model.inverse_transform(scores), axis=1)
table.to_csv(target)
"""


def run(folder: Path) -> None:
    np.save(long := folder / "long.npy", contaminated(1_000_000, 50))
    np.save(images := folder / "images.npy", contaminated(2000, 64 * 64).reshape(-1, 64, 64))
    table = write_csv(folder / "table.csv", contaminated(100_000, 50))
    fit = ["fit", "-k", str(K)]
    score = ["score", str(folder / "fit" / "model.rlmodel")]

    def timed(*words: str | Path) -> float:
        return seconds(partial(subprocess.run, words, check=True, capture_output=True), patience=40)

    def measure(name: str, words: list[str], source: Path) -> list[object]:
        ours = timed(*COMMAND, *words, source, "--out", folder / words[0])
        theirs = timed(sys.executable, "-c", SCRIPT, source, folder / "script.csv")
        return [f"`{words[0]}`, {name}", ours, theirs, ours / theirs]

    jobs = [
        ("1,000,000 × 50, NumPy file", fit, long),
        ("2,000 images of 64 × 64, NumPy file", fit, images),
        ("100,000 × 50, CSV", fit, table),
        ("100,000 × 50, CSV", score, table),
    ]
    print_table(["Command", "Ours (s)", "The script (s)", "Ratio"], (measure(*job) for job in jobs))
