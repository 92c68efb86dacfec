"""From a frozen folder to the one file that users download."""

import platform
import shutil
import subprocess
import tarfile
from collections.abc import Callable
from pathlib import Path, PureWindowsPath

from installers.icons import DRAWING, write_icon
from installers.project import COMMAND, HERE, NAME, VERSION, WINDOWED, WORK


def for_linux(app: Path) -> Path:
    shutil.copy(HERE / "linux" / "install.sh", app)
    shutil.copytree(HERE / "linux" / "desktop", app / "desktop", dirs_exist_ok=True)
    shutil.copy(DRAWING, app / "desktop" / f"{COMMAND}.svg")
    return _archive(app, "linux")


def for_macos(app: Path) -> Path:
    return _archive(app, "macos")


def for_windows(app: Path) -> Path:
    installer = app.with_name(f"{NAME}-{VERSION}-windows-setup.exe")
    removals = WORK / "removals.nsh"
    WORK.mkdir(exist_ok=True)
    removals.write_text(removal_script(app), encoding="utf-8")
    names = {
        "APP_FILES": app / "*",
        "ICON": write_icon(WORK / "installer.ico"),
        "INSTALLER": installer,
        "KILOBYTES": sum(file.stat().st_size for file in app.rglob("*")) // 1024,
        "NAME": NAME,
        "REMOVALS": removals,
        "VERSION": VERSION,
        "WINDOWED": f"{WINDOWED}.exe",
    }
    options = ["-V2", "-WX", "-INPUTCHARSET", "UTF8", *(f"-D{name}={value}" for name, value in names.items())]
    subprocess.run(["makensis", *options, HERE / "windows.nsi"], check=True)
    return installer


def removal_script(app: Path) -> str:
    """Names each file, and removes a folder only once it is empty, so that users' own files stay."""
    lines = []
    for path in sorted(app.rglob("*"), reverse=True):
        name = str(PureWindowsPath(path.relative_to(app))).replace("$", "$$")
        lines.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"\n')
    return "".join(lines)


def _archive(app: Path, system: str) -> Path:
    path = app.with_name(f"{NAME}-{VERSION}-{system}-{platform.machine()}.tar.xz")
    with tarfile.open(path, "w:xz") as archive:
        archive.add(app, NAME)
    return path


PACKERS: dict[str, Callable[[Path], Path]] = {"linux": for_linux, "win32": for_windows, "darwin": for_macos}
