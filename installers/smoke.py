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
WINDOW_SECONDS = 10


def try_out(app: Path) -> None:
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
        built.run("fit", "pictures", "--features=content", "--out=content")  # downloads the weights
        for stump, beginning in STUMPS.items():
            (folder / stump).write_bytes(beginning)
            if _refusal(folder / stump) not in (said := built.run("fit", stump, "--out=none", status=2)):
                raise SystemExit(f"The build refuses {stump} for another reason than the source:\n{said}")
        built.open_window("all.rlproject")
    print("The build works.")


class Built:
    """The command, as on a machine with no Python and no display."""

    def __init__(self, program: Path, folder: Path) -> None:
        self._program = program
        self._folder = folder
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        self._environment = inherited | {"PATH": "", "HOME": str(folder), "QT_QPA_PLATFORM": "offscreen"}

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
