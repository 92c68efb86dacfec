"""Spikes, absorbance, reference values and the table for a calibration."""

import numpy as np
import pandas as pd
import pytest

import robustlens
from algorithms import InputError

AXIS = np.arange(1000, 1240, 2)


def raman(n=40, seed=0):
    rng = np.random.default_rng(seed)
    bands = np.exp(-(((AXIS - np.array([[1060], [1160]])) / 20) ** 2))
    values = 0.2 + rng.uniform(0.5, 1, (n, 2)) @ bands + 0.002 * rng.normal(size=(n, len(AXIS)))
    return pd.DataFrame(values, columns=AXIS.astype(str))


def fit(table, **options):
    return robustlens.fit(table, **{"method": "pca", "n_components": 2} | options)


def marked(result, kind):
    return [row for row, kinds in enumerate(result.samples.findings.fillna("")) if kind in kinds.split("; ")]


def said(result):
    return " ".join(result.summary["warnings"])


def exported(result, what, folder, **reading):
    result.export(folder / "out.csv", what)
    return pd.read_csv(folder / "out.csv", **reading)


def test_despike_changes_the_spikes_alone_also_at_ends_and_cuts(tmp_path):
    clean = raman()
    table = clean.copy()
    cells = [(3, "1000"), (5, "1002"), (7, "1060"), (9, "1198"), (11, "1238")]
    for cell in cells:
        table.loc[cell] += 1
    table.loc[7, "1100"] = np.nan
    assert "row 8 at 1060" in said(fit(table))
    result = fit(table, transform="despike", cut=(1200, 1210))
    assert marked(result, "spike") == [3, 5, 7, 9, 11] and "Removed cosmic spikes" in said(result)
    prepared = exported(result, "prepared", tmp_path).iloc[:, 1:]
    changed = (prepared - table[prepared.columns]).abs().gt(0).stack()
    assert list(changed[changed].index) == cells
    assert np.allclose(prepared, clean[prepared.columns], atol=0.02)
    assert prepared.loc[7, "1060"] == pytest.approx(
        np.polyfit([-2, -1, 1, 2], table.iloc[7, [28, 29, 31, 32]], 3)[3]
    )


def test_real_bands_dips_and_steps_are_no_spikes():
    table = raman()
    table.loc[:2, "1100"] += 1
    table.loc[5] += 5 * np.exp(-(((AXIS - 1200) / 4) ** 2))
    table.loc[6, "1120"] -= 1
    table.loc[7, "1130":] += 1
    table.loc[8, "1062"] = np.nan
    table.loc[9] = 1.0
    table.loc[12, "1208":"1212"] += [0.37, 1, 0.37]
    table.loc[10:11, "1020"] += 1
    assert marked(fit(table), "spike") == [10, 11]


def test_a_band_of_one_group_is_a_spike_in_another():
    table = raman().assign(kind=["a", "b"] * 20)
    table.loc[[0, 2, 4, 1], "1100"] += 1
    assert marked(fit(table, by="kind"), "spike") == [1]


@pytest.mark.parametrize("steps", [[], ["despike"]])
def test_a_new_spectrum_does_not_depend_on_its_batch(steps, tmp_path):
    table = raman()
    table.loc[:5, "1100"] += 1
    fit(table, transform=steps).export(tmp_path / "m.rlmodel")
    model = robustlens.load(tmp_path / "m.rlmodel")
    new = raman(6, seed=1)
    new.loc[:3, "1020"] += 1
    new.loc[5, "1100"] += 1
    together = model.score(new)
    assert marked(together, "spike") == [0, 1, 2, 3]
    assert marked(alone := model.score(new[:1]), "spike") == [0]
    assert alone.samples.severity[0] == pytest.approx(together.samples.severity[0])


def test_absorbance_is_explained_in_the_users_units(tmp_path):
    absorbed = raman()
    absorbed.loc[4, "1200":"1210"] += 0.1
    table = 100 * 10**-absorbed
    result = fit(table, transform="absorbance:percent=true", exclude=["5"])
    assert np.allclose(exported(result, "prepared", tmp_path).iloc[:, 1:], absorbed)
    assert result.samples.reason[4] == "Lower than expected at 1200 to 1210."
    worst = exported(result, "suspects", tmp_path).iloc[0]
    assert worst.expected == pytest.approx(100 * 10**-0.2, rel=0.02) and worst.z < 0
    assert "Absorbance takes" not in said(result)
    dim = result.score(table[:1] / 2).samples.reason[0]
    assert dim.startswith("Lower overall")


def test_a_wrong_percent_is_doubted():
    table = 10 ** -raman()
    assert "look like percent" in said(fit(100 * table, transform=["despike", "absorbance"]))
    assert "look like fractions" in said(fit(table, transform="absorbance:percent=true"))


def test_no_light_is_refused_in_a_fit_and_flags_a_new_sample():
    table = 10 ** -raman()
    result = fit(table, transform=["despike", "absorbance"])
    table.loc[2, "1100"] = 0
    with pytest.raises(InputError, match=r"zero or less in 1100 \(1\)"):
        fit(table, transform="absorbance")
    row = result.score(table[:3]).samples.iloc[2]
    assert row.outlier and row.reason.endswith("It has no logarithm in 1100.")


def test_only_measured_reference_values_are_checked():
    even = np.linspace(10, 14, 40)
    others = ["x", "Latitude", "Time (s)", "Batch no", "sample_id"]
    beside = pd.DataFrame(dict.fromkeys(["Brix", *others], even))
    beside["carbon"] = np.exp(np.random.default_rng(0).normal(0, 1.5, 40))
    beside["variety"] = [1, 2, 3] * 13 + [99]
    beside.loc[20, others] = 80
    beside.loc[[3, 4, 5], "Brix"] = 125, 1.2, -999
    result = fit(beside.join(raman()), ignore=list(beside), missing=[-999])
    assert marked(result, "reference value") == [3, 4]
    assert "Brix is 125 in" in said(result) and "the others run from 10 to 14" in said(result)


def test_a_calibration_has_the_metadata_as_typed_and_the_exclusions(tmp_path):
    beside = pd.DataFrame({"name": [f"s{i}" for i in range(40)], "Brix": "12.50", "excluded": "no"})
    beside.join(raman()).to_csv(tmp_path / "in.csv", index=False)
    result = fit(tmp_path / "in.csv", ignore=["Brix"], exclude=["s2"], transform="snv")
    table = exported(result, "calibration", tmp_path, dtype=str)
    assert table.iloc[:, :-3].equals(exported(result, "prepared", tmp_path, dtype=str))
    assert table.iloc[2, -3:].to_dict() == {"Brix": "12.50", "excluded": "no", "excluded (result)": "1"}
    assert table["excluded (result)"].astype(int).sum() == 1
