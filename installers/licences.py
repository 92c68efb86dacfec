"""The licences of everything in a build."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distribution
from pathlib import Path

from installers.contents import libraries
from installers.project import HERE

LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def gather(folder: Path, binaries: Iterable[str]) -> None:
    shutil.copytree(HERE / "texts", folder, copy_function=shutil.copyfile)
    bundled = [*libraries().values(), distribution("pyinstaller")]  # whose loader starts the program
    with (folder / "README.txt").open("a", encoding="utf-8") as index:
        for library in sorted(bundled, key=lambda each: each.name.lower()):
            print(f"    {library.name} {library.version}", file=index)
            for name, text in texts_of(library).items():
                _copy(text, folder / library.name / name)
    _copy(_pythons(), folder / "Python" / "LICENSE.txt")
    for package in _debian_packages(binaries):
        _copy(Path("/usr/share/doc", package, "copyright"), folder / package / "copyright")


def texts_of(library: Distribution) -> dict[str, Path]:
    """By flat names, since Windows limits the length of a path."""
    texts = {}
    for file in library.files or ():
        if LICENCE.search(str(file)) and file.suffix not in (".py", ".pyc"):
            parts = [part for part in file.parts[1:-1] if part != "licenses"]
            texts["-".join([*parts[-2:], file.name])] = Path(str(file.locate()))
    return texts


def _pythons() -> Path:
    folders = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    return next(file for folder in folders for file in folder.glob("LICENSE*.txt"))


def _debian_packages(binaries: Iterable[str]) -> set[str]:
    """Those that the system's libraries came from."""
    names = [f"*/{Path(file).name}" for file in binaries if file.startswith(("/lib", "/usr/lib"))]
    if not names:
        return set()
    owners = subprocess.run(["dpkg", "--search", *names], capture_output=True, text=True, check=True).stdout
    return {line.partition(":")[0] for line in owners.splitlines()}


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(exist_ok=True)
    shutil.copyfile(source, target)
