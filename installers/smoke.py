"""Tries a built command on all that loads a library late, since freezing can miss one unnoticed."""

import os
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import h5py
import numpy as np
import pandas as pd
from PIL import Image
from scipy.io import savemat
from spectral.io import envi

import robustlens
from installers.project import COMMAND

VALUES = np.random.default_rng(0).integers(1, 256, size=(20, 16))
EXPORTS = ("report.html", "report.pdf", "all.xlsx", "all.rlproject", "map=map.svg", "scree=scree.pdf")
# The beginnings of instruments' files: enough to reach their libraries.
STUMPS = {
    "opus.0": b"\n\n\xfe\xfe",
    "omnic.spa": b"Spectral Data File",
    "galactic.spc": b"\0K",
    "wire.wdf": b"WDF1\x01\0\0\0",
}
BY_CONTENT = ("--features=content", "--out=content")
WINDOW_SECONDS = 10


def try_out(app: Path, weights: Path | None = None) -> None:
    """Photographs are compared only if there is a folder of `weights`."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        built = Built(app / COMMAND, folder)
        exports = [f"--export={each}" for each in EXPORTS]
        built.run("fit", "--example=glass", "--transform=baseline", "--out=glass", *exports)
        built.run("fit", "--example=digits", "--method=lpp", "--out=digits", "--export=map=map.tiff")
        for path in _write_inputs(folder):
            built.run("fit", path.name, "--out=out")
            if len(pd.read_csv(folder / "out" / "samples.csv")) != len(VALUES):
                raise SystemExit(f"The build misread {path.name}.")
        built.run("score", "out/model.rlmodel", path.name, "--out=scored")
        _try_cube(built, folder)
        _try_forecast(built, folder)
        if "could not be downloaded" not in built.run("fit", "pictures", *BY_CONTENT, status=2):
            raise SystemExit("The build does not say that it lacks the weights.")
        if weights:
            _try_photographs(built, folder, weights.resolve())
        for stump, beginning in STUMPS.items():
            (folder / stump).write_bytes(beginning)
            if _refusal(folder / stump) not in (said := built.run("fit", stump, "--out=none", status=2)):
                raise SystemExit(f"The build refuses {stump} for another reason than the source:\n{said}")
        built.open_window("all.rlproject")
    print("The build works." if weights else "The build works. Photographs were not tried: give --weights.")


class Built:
    """The command, as on a machine with no Python, no display and no internet."""

    def __init__(self, program: Path, folder: Path) -> None:
        self._program = program
        self._folder = folder
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        self._environment = inherited | {"PATH": "", "HOME": str(folder), "QT_QPA_PLATFORM": "offscreen"}
        self._environment |= {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(folder / "hub")}
        self._environment |= {"ROBUSTLENS_CACHE": str(folder / "cache")}  # or old features would be used

    def run(self, *words: str, status: int = 0) -> str:
        process = self._start(*words)
        said = process.communicate()[0]
        if process.returncode != status:
            raise SystemExit(f"The build ended with status {process.returncode}:\n{said}")
        return said

    def open_window(self, path: str) -> None:
        process = self._start(path)
        time.sleep(WINDOW_SECONDS)
        stayed = process.poll() is None
        process.kill()
        said = process.communicate()[0]
        if not stayed:
            raise SystemExit(f"The build's window did not stay open:\n{said}")

    def _start(self, *words: str) -> subprocess.Popen[str]:
        print(COMMAND, *words, flush=True)
        return subprocess.Popen(
            [self._program, *words],
            cwd=self._folder,
            env=self._environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
        )


def _try_cube(built: Built, folder: Path) -> None:
    """A mixture of two bands, and one pixel with a third."""
    random = np.random.default_rng(0)
    bands = np.exp(-(((np.arange(40) - np.c_[[10, 20, 30]]) / 3) ** 2))
    cube = random.uniform(1, 2, size=(8, 9, 2)) @ bands[:2] + random.normal(scale=0.01, size=(8, 9, 40))
    cube[3, 5] += bands[2]
    envi.save_image(str(folder / "map.hdr"), cube, metadata={"wavelength": list(range(1000, 1400, 10))})
    built.run("fit", "map.hdr", "--suggested", "--out=cube", "--export=positions=positions.png")
    _expect_worst(folder / "cube", int(np.ravel_multi_index((3, 5), cube.shape[:2])))


def _try_forecast(built: Built, folder: Path) -> None:
    """Slow waves, and a last row that jumps, though within their range."""
    hours = np.arange(300)
    waves = np.sin(np.c_[hours] / [5, 8, 13]) + np.random.default_rng(0).normal(scale=0.02, size=(300, 3))
    waves[-1, 0] += 0.8
    table = pd.DataFrame(waves, columns=["flow", "level", "pressure"])
    table["time"] = pd.date_range("2024-01-01", periods=len(hours), freq="h")
    table[:250].to_csv(folder / "good.csv", index=False)
    table[250:].to_csv(folder / "later.csv", index=False)
    built.run("fit", "good.csv", "--method=forecast", "--known-good", "--out=good", "--export=good.pdf")
    built.run("score", "good/model.rlmodel", "later.csv", "--out=forecast")
    _expect_worst(folder / "forecast", 49)


def _try_photographs(built: Built, folder: Path, weights: Path) -> None:
    """Grey grain, and one picture with a red patch."""
    pictures = np.random.default_rng(0).integers(100, 156, size=(12, 64, 64, 1), dtype=np.uint8).repeat(3, -1)
    pictures[7, 16:48, 16:48] = (255, 0, 0)
    (folder / "grain").mkdir()
    for number, picture in enumerate(pictures):
        Image.fromarray(picture).save(folder / "grain" / f"{number:02}.jpg")
    built.run("fit", "grain", *BY_CONTENT, "--suggested", f"--weights={weights}", "--export=grain.html")
    _expect_worst(folder / "content", 7)


def _expect_worst(results: Path, row: int) -> None:
    severity = pd.read_csv(results / "samples.csv")["severity"]
    if severity.idxmax() != row or severity[row] <= 1:
        raise SystemExit(f"The build missed the outlier that was planted in “{results.name}”.")


def _write_inputs(folder: Path) -> list[Path]:
    """The same samples, in each kind of file."""
    names = ("cyrillic.csv", "table.xlsx", "old.mat", "new.mat", "pictures", "spectra", "table.parquet")
    text, workbook, old, new, pictures, spectra, parquet = paths = [folder / name for name in names]
    table = pd.DataFrame(VALUES).add_prefix("Содержание вещества ")
    table.to_csv(text, index=False, encoding="cp1251")
    table.to_excel(workbook, index=False, engine="xlsxwriter")
    table.to_parquet(parquet)
    savemat(old, {"X": VALUES})
    with h5py.File(new, "w", userblock_size=512) as file:
        file.create_dataset("X", data=VALUES.T.astype(float)).attrs["MATLAB_class"] = np.bytes_("double")
    with new.open("r+b") as header:
        header.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM")
    pictures.mkdir()
    spectra.mkdir()
    for number, row in enumerate(VALUES):
        Image.fromarray(row.reshape(4, 4).astype(np.uint8)).save(pictures / f"{number}.png")
        (spectra / f"{number}.jdx").write_text(_jcamp(row), encoding="ascii")
    cube = folder / "cube.hdr"
    envi.save_image(str(cube), VALUES.reshape(4, 5, -1), dtype=np.int16)
    return [cube, *paths]


def _jcamp(row: np.ndarray) -> str:
    fields = {"TITLE": "a", "JCAMP-DX": 4.24, "XUNITS": "1/CM", "YUNITS": "ABSORBANCE", "XFACTOR": 1}
    fields |= {"YFACTOR": 1, "FIRSTX": 1, "LASTX": len(row), "NPOINTS": len(row)}
    fields |= {"XYDATA": f"(X++(Y..Y))\n1 {' '.join(map(str, row))}", "END": ""}
    return "".join(f"##{name}={value}\n" for name, value in fields.items())


def _refusal(path: Path) -> str:
    """Without the name of the file."""
    try:
        robustlens.read(path)
    except robustlens.InputError as error:
        return str(error).rpartition(path.name)[2]
    raise SystemExit(f"{path.name} was not refused.")
