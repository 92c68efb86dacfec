"""Small files of every kind, each with something to find or to decide."""

import numpy as np
import pandas as pd

import robustlens
from robustlens.photographs import weights
from tests import samples
from tests.photographs import write_photographs


def write_inputs(folder):
    """Returns what can be opened, each with a batch of new samples that suits it."""
    rng = np.random.default_rng(0)
    batches = {}
    for name, table in _tables(rng).items():
        style = {"sep": ";", "decimal": ","} if name == "coded" else {}
        table.to_csv(folder / f"{name}.csv", index=False, **style)
        table.tail(20).to_csv(folder / f"more {name}.csv", index=False, **style)
        batches[f"{name}.csv"] = f"more {name}.csv"
    cube = samples.spectra(30).iloc[:, 1:].to_numpy(copy=True)
    cube[17, 40] += 9
    np.save(folder / "cube.npy", cube.reshape(5, 6, -1))
    (folder / "empty.csv").touch()
    batches |= {"cube.npy": "cube.npy", "empty.csv": "empty.csv", "assay.csv": "more gappy.csv"}
    if weights.is_at_hand():
        write_photographs(folder / "photographs", count=12)
        batches["photographs"] = "photographs/odd"
    robustlens.fit(folder / "assay.csv", n_components=2).export(folder / "kiln.rlmodel")
    return {folder / name: folder / batch for name, batch in batches.items()}


def _tables(rng):
    spiky = samples.spectra()
    spiky.iloc[[5, 9, 14], 30] += 6

    gappy = samples.assay()
    gappy.iloc[3, 2:] = np.nan
    gappy.iloc[7, 4] = np.nan
    gappy.iloc[[15, 22], 5] *= 10

    coded = samples.assay().assign(day=np.datetime64("2024-01-01") + np.arange(50))
    coded.iloc[[5, 9, 20], 3] = -999
    coded.iloc[30:, 5] += 9

    drift = rng.normal(size=(90, 4)).cumsum(axis=0)
    drift[75:, 1] += 20
    plant = pd.DataFrame(drift, columns=["flow", "pressure", "level", "heat"])
    plant["time"] = pd.date_range("2026-03-01", periods=90, freq="h")

    north, east = np.divmod(np.arange(48), 8)
    field = pd.DataFrame(rng.lognormal(size=(48, 5)), columns=["Cu", "Zn", "Pb", "Ni", "As"])
    field.loc[20, "Pb"] += 400
    field = field.assign(easting=5 * east, northing=5 * north)
    return {"spiky": spiky, "gappy": gappy, "coded": coded, "plant": plant, "field": field}
