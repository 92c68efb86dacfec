"""Build the app for the system at hand, try it, and pack it."""

import argparse
import shutil
import sys
from pathlib import Path

import PyInstaller.__main__

from installers import smoke
from installers.packing import PACKERS
from installers.project import HERE, NAME, ROOT, WORK

STEPS = ("freeze", "try", "pack")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m installers", description=__doc__)
    add = parser.add_argument
    add("--only", nargs="+", choices=STEPS, default=STEPS, help="the steps to take; default all")
    add("--dist", type=Path, default=ROOT / "dist", metavar="DIR", help="where the build goes; default dist")
    add("--pack-for", choices=PACKERS, default=sys.platform, help="the system that the build was frozen on")
    add("--weights", type=Path, metavar="DIR", help="the network's weights, to try photographs too")
    arguments = parser.parse_args()
    app = arguments.dist.resolve() / NAME
    if "freeze" in arguments.only:
        freeze(app)
    if "try" in arguments.only:
        smoke.try_out(app, arguments.weights)
    if "pack" in arguments.only:
        packed = PACKERS[arguments.pack_for](app)
        print(f"{packed}: {packed.stat().st_size / 1e6:.0f} MB")


def freeze(app: Path) -> None:
    folders = [f"--distpath={app.parent}", f"--workpath={WORK / sys.platform}"]
    PyInstaller.__main__.run(["--noconfirm", *folders, str(HERE / "robustlens.spec")])
    shutil.copyfile(ROOT / "LICENSE", app / "LICENSE.txt")
    # Windows uses its own C runtime. Wine's lacks functions that NumPy calls, and gives way to one put here.
    for runtime in app.glob("_internal/ucrtbase.dll"):
        shutil.copy(runtime, app)


if __name__ == "__main__":
    main()
