"""A stored file whose parts do not fit together is refused as it opens, and a sound one never is."""

import json
import shutil
import zipfile
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest

import robustlens
from tests.samples import assay

RELEASED = Path(__file__).parent / "released"


def rewritten(folder, spoil):
    """A copy of the released project, after `spoil` has had its objects and its members."""
    with zipfile.ZipFile(RELEASED / "format-2.rlproject") as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(members["manifest.json"])
    spoil(manifest["objects"], members)
    members["manifest.json"] = json.dumps(manifest)
    path = folder / "changed.rlproject"
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def changed(folder, kind, field, change):
    """`change` is a value or a function, for the first object of that kind that uses the field."""

    def spoil(records, members):
        of_kind = [record for record in records if record["type"] == kind]
        record = next((each for each in of_kind if each[field]), of_kind[0])
        if str(record[field]).endswith(".npy"):
            array = BytesIO()
            np.save(array, change(np.load(BytesIO(members[record[field]]))))
            members["changed.npy"] = array.getvalue()
            record[field] = "changed.npy"
        elif callable(change):
            record[field] = change(record[field])
        else:
            record[field] = change

    return rewritten(folder, spoil)


def shorter(array):
    return array[:-1]


def too_far(rows):
    return rows + 1000


DAMAGE = [
    ("table", "columns", shorter),
    ("table", "numbers", shorter),
    ("table", "image_shape", [5]),
    ("dataset", "label", "nobody"),
    ("dataset", "variables", ["Na", "kiln"]),
    ("read options", "lines", [1, 2, 3]),
    ("recipe", "cuts", [["1"]]),
    ("recipe", "excluded", {"50": ""}),
    ("edit", "row", 50),
    ("edit", "variable", "Zn"),
    ("edit", "value", float("inf")),
    ("layout", "kind", "images"),
    ("preparation", "scale", "auto"),
    ("scaler", "spread", shorter),
    ("scaler", "constant", shorter),
    ("cell judge", "usual_share", 1.5),
    ("cell judge", "usual_share", -0.5),
    ("neighbour judge", "count", 0),
    ("neighbour judge", "count", 50),
    ("neighbour judge", "rows", too_far),
    ("limits", "clear", np.zeros_like),
    ("limits", "level", 0.0),
    ("limits", "level", 1.0),
    ("training", "distances", shorter),
    ("baseline", "low", shorter),
    ("baseline", "spread", np.negative),
    ("placement", "scores", shorter),
    ("placement", "distances", shorter),
    ("placement", "filled", shorter),
    ("placement", "filled_rows", too_far),
    ("preview", "scores", shorter),
    ("preview", "edge_weights", shorter),
    ("run", "edges", too_far),
    ("run", "membership", lambda groups: groups + 1),
    ("project", "selection", too_far),
]


@pytest.mark.parametrize(("kind", "field", "change"), DAMAGE, ids=[" ".join(each[:2]) for each in DAMAGE])
def test_parts_that_do_not_fit_together_are_refused(kind, field, change, tmp_path):
    with pytest.raises(robustlens.InputError, match="damaged"):
        robustlens.load(changed(tmp_path, kind, field, change))


@pytest.mark.parametrize(("kind", "field"), [("read options", "decimal"), ("training", "below_limit")])
def test_an_unknown_setting_is_refused_by_name(kind, field, tmp_path):
    with pytest.raises(robustlens.InputError, match=f"{field} must be one of"):
        robustlens.load(changed(tmp_path, kind, field, "other"))


def test_a_whole_number_may_stand_for_a_fraction(tmp_path):
    found = robustlens.load(changed(tmp_path, "cell judge", "usual_share", 1)).samples
    assert found.equals(robustlens.load(RELEASED / "format-2.rlproject").samples)


def test_a_model_of_a_variable_without_spread_reopens(tmp_path):
    table = assay().assign(Zn=1.0)
    result = robustlens.fit(table, method="pca", n_components=2)
    result.export(tmp_path / "m.rlmodel")
    assert robustlens.load(tmp_path / "m.rlmodel").score(table).samples.equals(result.score(table).samples)


@pytest.mark.parametrize("shape", [(1, 6), (3, 2, 3)], ids=["one line", "colour"])
def test_a_model_of_images_reopens(shape, tmp_path):
    from PIL import Image

    folder = tmp_path / "images"
    folder.mkdir()
    for number, pixels in enumerate(np.random.default_rng(0).integers(0, 255, (12, *shape), dtype=np.uint8)):
        Image.fromarray(pixels).save(folder / f"{number}.png")
    result = robustlens.fit(folder, method="pca", n_components=1)
    result.export(tmp_path / "m.rlmodel")
    assert robustlens.load(tmp_path / "m.rlmodel").score(folder).samples.equals(result.score(folder).samples)


def test_a_file_that_was_compressed_afterwards_opens(tmp_path):
    shutil.unpack_archive(RELEASED / "format-2.rlmodel", tmp_path / "parts", "zip")
    path = Path(shutil.make_archive(tmp_path / "m", "zip", tmp_path / "parts")).rename(tmp_path / "m.rlmodel")
    assert repr(robustlens.load(path)) == repr(robustlens.load(RELEASED / "format-2.rlmodel"))


def test_a_file_that_would_grow_by_over_a_gigabyte_is_not_unpacked(tmp_path):
    path = Path(shutil.copy(RELEASED / "format-2.rlmodel", tmp_path))
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("large.npy", b"")
        archive.getinfo("large.npy").file_size = 1_100_000_000  # only the directory says so
    with pytest.raises(robustlens.InputError, match="more than 1 GB"):
        robustlens.load(path)


def test_a_group_with_other_variables_than_its_fellows_is_refused(tmp_path):
    def rename(records, members):
        whole = next(record for record in records if record["type"] == "model" and record["groups"])
        preparation = records[records[whole["groups"][-1]]["preparation"]]
        records[preparation["layout"]]["names"].reverse()

    with pytest.raises(robustlens.InputError, match="damaged"):
        robustlens.load(rewritten(tmp_path, rename))
