"""What earlier releases defined can still be imported from where it was."""

import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

import numpy as np
import pytest
from scipy.signal import savgol_filter

import algorithms.moved
import robustlens.moved
from robustlens.recipe import Recipe

# A line for each released module: its path, then the public functions, classes and constants that it defined.
LINES = Path(__file__).with_name("earlier_names.txt").read_text(encoding="utf-8").splitlines()
RELEASED = {module: names for module, *names in map(str.split, LINES)}

EVERY_MODULE = """
import importlib, sys
from workflow.readers import builder, images
import algorithms, robustlens.results.run, workflow.run
assert workflow.run is robustlens.results.run and builder.TableBuilder and algorithms.scaling.fit_scaler
modules = [importlib.import_module(path) for path in sys.argv[1:]]
# No file may be loaded twice, or its classes would have twins.
assert all(sys.modules[each.__spec__.name] is each for each in modules)
assert not [each for each in modules if each.__name__.startswith("workflow.")]
"""
SHOP = {
    "__init__.py": """
from algorithms.forwarding import keep_earlier_paths
MOVED = {"cellar": "store", "fruit": "store.apples"}
NAMES = {"TILL": "counter.CASH", "fruit.Pear": "store.pears.Pear", "counter.Error": "algorithms.InputError"}
keep_earlier_paths(__name__, MOVED, NAMES)
""",
    "counter.py": "CASH = [1]",
    "store/__init__.py": "",
    "store/apples.py": "class Apple: ...",
    "store/pears.py": "class Pear: ...",
}
CUSTOMER = """
import inspect, sys
import algorithms, shop
assert [name for name in sys.modules if name.startswith("shop.")] == []
import shop.cellar.apples, shop.fruit, shop.store.apples
assert shop.cellar.apples is shop.fruit is shop.store.apples
assert "shop.store.pears" not in sys.modules
from shop.fruit import Pear
assert Pear is shop.store.pears.Pear
from shop import TILL
assert TILL is shop.counter.CASH
assert shop.counter.Error is algorithms.InputError
assert not hasattr(shop.fruit, "Plum")
assert shop.fruit.__loader__.get_source(shop.fruit.__name__) == inspect.getsource(shop.fruit).strip()
"""


def test_every_earlier_import_path_gives_the_module_that_took_its_place():
    subprocess.run([sys.executable, "-c", EVERY_MODULE, *RELEASED], check=True)


def test_every_released_name_is_still_at_its_path():
    lost = []
    for path, names in RELEASED.items():
        module = import_module(path)
        for name in names:
            # A module that has taken a function's name is no stand-in for it.
            if not hasattr(module, name) or isinstance(getattr(module, name), ModuleType):
                lost.append(f"{path}.{name}")
    assert lost == [], "Give each a line in its package's moved.py."


def test_the_source_itself_imports_from_no_earlier_path():
    root = Path(__file__).parent.parent
    for package in ("algorithms", "gui", "robustlens"):
        for file in (root / package).rglob("*.py"):
            source = file.read_text(encoding="utf-8")
            for module in re.findall(r"^ *from ((?:algorithms|gui|robustlens)\S*) import", source, re.M):
                path = root.joinpath(*module.split("."))
                assert path.is_dir() or path.with_suffix(".py").exists(), f"{file} imports {module}"


@pytest.mark.parametrize("tables", [algorithms.moved, robustlens.moved])
def test_every_line_of_the_tables_leads_somewhere(tables):
    for old in tables.MOVED:
        assert import_module(f"{tables.__package__}.{old}").__name__.endswith(tables.MOVED[old])
    for old in tables.NAMES:
        module, _, name = f"{tables.__package__}.{old}".rpartition(".")
        assert hasattr(import_module(module), name), old


def test_one_line_forwards_a_module_a_folder_or_a_name_and_loads_nothing_early(tmp_path):
    (tmp_path / "shop" / "store").mkdir(parents=True)
    for name, text in SHOP.items():
        (tmp_path / "shop" / name).write_text(text)
    program = f"import sys; sys.path.append({str(tmp_path)!r})\n{CUSTOMER}"
    subprocess.run([sys.executable, "-c", program], check=True)


def test_the_first_transforms_are_still_functions_of_values_and_a_recipe():
    from workflow.transforms import log, savgol, snv

    X = np.random.default_rng(0).uniform(1, 2, (4, 20))
    recipe = Recipe(transforms=("savgol",), window=7, derivative=1)
    standardised = (X - X.mean(axis=1, keepdims=True)) / X.std(axis=1, ddof=1, keepdims=True)
    assert np.allclose(snv(X, recipe), standardised)
    assert np.allclose(log(X, recipe), np.log(X))
    assert np.allclose(savgol(X, recipe), savgol_filter(X, 7, 2, 1, axis=1))


def test_the_first_kinds_of_file_keep_their_names(tmp_path):
    from workflow.readers import OPTIONS, kind_of

    kinds = [kind_of(tmp_path / name) for name in ("", "a.XLSX", "a.mat", "a.pq", "a.unknown")]
    assert kinds == ["folder", "workbook", "matrices", "parquet", "delimited"]
    assert set(kinds) == set(OPTIONS)


def test_renamed_attributes_answer_to_their_earlier_names():
    X = np.random.default_rng(0).normal(size=(60, 4))
    X[0, 0] = 50
    eigenvalues = np.linalg.eigvalsh(np.cov(X.T))[::-1]
    assert np.allclose(algorithms.PCA().fit(X).fit_.spectrum[:2], eigenvalues[:2] / eigenvalues.sum())
    reading = algorithms.CellwisePCA().fit(X).fit_.projection.model.read(X)
    assert abs(reading.mended(X)[0, 0]) < 5
