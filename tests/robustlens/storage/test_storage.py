import json
import shutil
import zipfile
from dataclasses import fields, is_dataclass, replace
from functools import partial
from io import BytesIO
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from algorithms import METHODS, InputError
from algorithms.progress import Cancelled
from robustlens.analysis.fitting import execute
from robustlens.analysis.models import frozen
from robustlens.analysis.scoring import score
from robustlens.data.edits import Edit
from robustlens.recipe import Recipe
from robustlens.results.run import Model
from robustlens.results.session import Project, Session
from robustlens.storage import load, store
from robustlens.storage.schema import TYPES, VERSION
from robustlens.writers.atomic import write_files
from tests.samples import assay, dataset_of

RELEASED = Path(__file__).parent / "released"
VARIANTS = [
    *(Recipe(method=key, parameters={"n_components": 2}) for key in METHODS),
    Recipe(parameters={"skew": True}),
    Recipe(parameters={"matrix": "correlation"}, transforms=("log",)),
]


def project_of(*recipes):
    table = assay()
    table.loc[3, "K"] = np.nan
    table.loc[4, "sample"] = 'line\nbreak, "quote" and 試料'
    session = Session(dataset=dataset_of(table))
    for recipe in recipes or [Recipe()]:
        run = execute(session.dataset, replace(recipe, excluded={11: "spilt"}))
        session = session.with_run(run.amended(batch=score(frozen(run), dataset_of(table[:3]).table)))
    return Project(session, np.array([2, 51]))


def saved(content, path):
    write_files({path: partial(store, content)})
    return path


def assert_same(first, second):
    if is_dataclass(first):
        assert type(first) is type(second)
        for field in fields(first):
            assert_same(getattr(first, field.name), getattr(second, field.name))
    elif isinstance(first, dict):
        assert_same(tuple(first.items()), tuple(second.items()))
    elif isinstance(first, tuple):
        assert isinstance(second, tuple)
        for pair in zip(first, second, strict=True):
            assert_same(*pair)
    else:
        np.testing.assert_array_equal(first, second)


def rewritten(path, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(members["manifest.json"])
    change(manifest, members)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in (members | {"manifest.json": json.dumps(manifest)}).items():
            archive.writestr(name, content)
    return path


def test_a_project_with_every_method_reopens_whole(tmp_path):
    project = project_of(*VARIANTS)
    back = load(Project, saved(project, tmp_path / "a.rlproject"))
    assert_same(project, back)
    assert back.session.run is back.session.runs[-1] and back.session.run.dataset is back.session.dataset


@pytest.mark.parametrize("recipe", VARIANTS, ids=lambda recipe: recipe.method)
def test_a_model_judges_alike_after_saving_and_in_any_batch(recipe, tmp_path):
    model = frozen(execute(dataset_of(assay()), recipe))
    new = assay()[8:14].copy()
    new.loc[9, "Ca"] = np.nan
    expected = score(model, dataset_of(new).table)
    back = load(Model, saved(model, tmp_path / "a.rlmodel"))
    alone = [score(back, dataset_of(new.iloc[[row], ::-1]).table).severity[0] for row in range(len(new))]
    assert alone == pytest.approx(expected.severity)


def test_the_files_of_format_1_open(tmp_path, command):
    project = load(Project, RELEASED / "format-1.rlproject")
    first = project.session.runs[0]
    assert [run.recipe.method for run in project.session.runs] == ["robpca", "robpca", "lpp-mcc"]
    assert first.recipe.excluded == {11: "spilt"} and project.selection.tolist() == [2, 51]
    assert first.dataset.values[0].tolist() == assay().iloc[0, 2:].tolist()
    assert first.severity == pytest.approx(pd.read_csv(RELEASED / "format-1.csv").fitted, rel=1e-12)
    assay().to_csv(tmp_path / "new.csv", index=False)
    assert command("score", RELEASED / "format-1.rlmodel", tmp_path / "new.csv", "--out", tmp_path)[0] == 0
    expected = pd.read_csv(RELEASED / "format-1.csv").scored
    assert pd.read_csv(tmp_path / "samples.csv").severity.to_numpy() == pytest.approx(expected)


def test_the_files_of_format_2_open():
    session = load(Project, RELEASED / "format-2.rlproject").session
    expected = pd.read_csv(RELEASED / "format-2.csv")
    cellwise, grouped, prepared, _, known_good = session.runs
    assert cellwise.recipe.edits[0] == Edit(2, "Na", 41.5, "measured again") and grouped.recipe.by == "kiln"
    assert list(map(str, prepared.recipe.steps)) == ["log:offset=1.0", "msc"] and known_good.recipe.known_good
    assert [table.name for table in session.batches] == ["mon.csv", "tue.csv"]
    assert session.run.heading.title == "Kiln survey" and session.aliases == {"Mg (ppm)": "Mg"}
    new = dataset_of(assay()).table
    for number, run in enumerate(session.runs, start=1):
        assert run.severity == pytest.approx(expected[f"fitted {number}"], rel=1e-12)
        assert score(run.batch.model, new).severity == pytest.approx(expected[f"scored {number}"])
    assert score(load(Model, RELEASED / "format-2.rlmodel"), new).severity == pytest.approx(
        expected["scored 5"]
    )


def test_the_format_changes_only_with_its_version():
    """Earlier releases must be told to update, so a new field or type needs a new version and list."""
    listed = json.loads((RELEASED / f"format-{VERSION}.json").read_text())
    assert listed == {key: " ".join(each.name for each in fields(kind)) for key, kind in TYPES.items()}


def test_format_1_settings_become_steps_and_group_exclusions(tmp_path):
    def change(manifest, _):
        for record in manifest["objects"]:
            if record["type"] == "recipe" and record["excluded"]:
                record.update(transforms=["snv", "savgol"], window=3, derivative=1)
                record["excluded"] = {"0": "kiln is Mérida", "2": "kiln is cracked", "3": "kiln is Mérida"}

    path = rewritten(Path(shutil.copy(RELEASED / "format-1.rlproject", tmp_path)), change)
    recipe = load(Project, path).session.runs[0].recipe
    assert list(map(str, recipe.steps)) == ["snv", "savgol:window=3,derivative=1"]
    assert recipe.excluded_groups == {0: "kiln"}


def test_an_unknown_field_asks_for_an_update(tmp_path):
    path = saved(project_of(), tmp_path / "a.rlproject")
    with pytest.raises(InputError, match="Update RobustLens"):
        load(Project, rewritten(path, lambda manifest, _: record_of(manifest, "run").update(novel=1)))


def test_numpy_integers_can_be_saved(tmp_path):
    recipe = Recipe(parameters={"n_components": np.int64(2)}, excluded=dict.fromkeys(np.arange(2), ""))
    model = frozen(run := execute(dataset_of(assay()), recipe))
    project = Project(Session(dataset=run.dataset, recipe=recipe).with_run(run), np.arange(0))
    assert load(Project, saved(project, tmp_path / "a.rlproject")).session.recipe == recipe
    assert load(Model, saved(model, tmp_path / "a.rlmodel")).k == 2


def test_the_model_of_a_run_must_be_frozen_first(tmp_path):
    run = execute(dataset_of(assay()), Recipe())
    for attempt in (lambda: saved(run.model, tmp_path / "a"), lambda: score(run.model, run.dataset.table)):
        with pytest.raises(InputError, match="frozen"):
            attempt()
    assert not list(tmp_path.iterdir())


def test_a_newer_file_says_so(tmp_path):
    path = saved(project_of(), tmp_path / "a.rlproject")
    with pytest.raises(InputError, match=r"newer RobustLens.*Update"):
        load(Project, rewritten(path, lambda manifest, _: manifest.update(version=VERSION + 1)))


def test_a_project_is_not_taken_for_a_model(tmp_path):
    with pytest.raises(InputError, match="holds a project, and a model is needed"):
        load(Model, saved(project_of(), tmp_path / "a.rlmodel"))


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:-100],
        lambda data: b"a,b\n1,2\n",
        lambda data: b"",
        lambda data: data[:3500] + b"?!" + data[3502:],
    ],
    ids=["cut", "foreign", "empty", "altered"],
)
def test_a_damaged_file_is_refused_by_name(damage, tmp_path):
    path = saved(project_of(), tmp_path / "a.rlproject")
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(InputError, match=r"a\.rlproject: It is damaged"):
        load(Project, path)


def test_a_pickle_is_never_run(tmp_path):
    class Trap:
        def __reduce__(self):
            return Path.touch, (tmp_path / "ran",)

    np.save(tmp_path / "trap.npy", np.array([Trap()]))
    path = saved(project_of(), tmp_path / "a.rlproject")
    rewritten(path, lambda _, members: members.update({"0.npy": (tmp_path / "trap.npy").read_bytes()}))
    with pytest.raises(InputError, match="damaged"):
        load(Project, path)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "error", [Cancelled(), KeyboardInterrupt(), MemoryError(), OSError(28, "No space left")]
)
def test_an_interrupted_write_leaves_the_earlier_files_whole(error, tmp_path):
    def fail(file, progress):
        file.write(b"half")
        raise error

    paths = [saved(project_of(), tmp_path / name) for name in ("a.rlproject", "b.rlproject")]
    before = [path.read_bytes() for path in paths]
    with pytest.raises(InputError if isinstance(error, OSError) else type(error)):
        write_files({paths[0]: lambda file, _: file.write(b"new"), paths[1]: fail})
    assert [path.read_bytes() for path in sorted(tmp_path.iterdir())] == before


def record_of(manifest, kind):
    return next(record for record in manifest["objects"] if record["type"] == kind)


@pytest.mark.parametrize(
    ("kind", "field", "value"),
    [
        ("preparation", "scale", "x"),
        ("limits", "kind", ""),
        ("limits", "level", None),
        ("neighbour judge", "count", True),
        ("iteration", "objective", 10**400),
        ("limits", "cutoffs", 1e300),
        ("subspace", "components", 1e300),
        ("subspace", "center", 1e300),
        ("neighbour judge", "center", 1e300),
        ("table", "numbers", np.inf),
        ("baseline", "spread", np.nan),
        ("baseline", "residual_spread", -1.0),
    ],
    ids=lambda value: str(value)[:16],
)
def test_an_impossible_value_is_refused_as_the_file_opens(kind, field, value, tmp_path):
    def spoil(manifest, members):
        record = record_of(manifest, kind)
        if record[field] in members:
            np.save(array := BytesIO(), np.full_like(np.load(BytesIO(members[record[field]])), value))
            members[record[field]] = array.getvalue()
        else:
            record[field] = value

    path = Path(shutil.copy(RELEASED / "format-1.rlproject", tmp_path))
    with pytest.raises(InputError, match="damaged"):
        load(Project, rewritten(path, spoil))


def test_an_array_that_promises_more_than_it_holds_gets_no_memory(tmp_path):
    header = BytesIO()
    np.lib.format.write_array_header_1_0(header, {"descr": "<f8", "fortran_order": False, "shape": (10**15,)})
    path = saved(project_of(), tmp_path / "a.rlproject")
    with pytest.raises(InputError, match="the length of an array"):
        load(Project, rewritten(path, lambda _, members: members.update({"0.npy": header.getvalue()})))
