"""PyInstaller runs this file, and gives it Analysis, PYZ, EXE, COLLECT and DISTPATH."""

import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

from gui.log import LIBRARIES
from installers import contents, licences
from installers.icons import write_icon
from installers.project import COMMAND, HERE, NAME, ROOT, WINDOWED, WORK

files = [
    *collect_data_files("resources"),
    *collect_data_files("chardet"),
    (ROOT / "docs" / "*.md", "resources/manual"),
    (ROOT / "docs" / "pictures" / "*.png", "resources/manual/pictures"),
    (ROOT / "docs" / "pictures" / "*.gif", "resources/manual/pictures"),
    *(entry for name in (COMMAND, *LIBRARIES) for entry in copy_metadata(name)),
    *copy_metadata("spectrochempy-omnic"),  # About shows its licence
]
found = Analysis(
    [str(ROOT / "main.py")],
    pathex=[str(ROOT)],
    datas=files,
    hiddenimports=list(contents.hidden_modules()),
    excludes=contents.excluded_modules(),
    runtime_hooks=[str(HERE / "startup.py")],
    hooksconfig={"matplotlib": {"backends": ["Agg", "pdf", "svg"]}},
)
if sys.platform == "linux":
    found.exclude_system_libraries(contents.LINUX_LIBRARIES)
shipped = [entry for entry in found.binaries + found.datas if contents.is_used(entry[0])]

code = PYZ(found.pure)
options = {"exclude_binaries": True, "upx": False}
if sys.platform == "win32":
    options["icon"] = str(write_icon(WORK / "robustlens.ico"))
programs = [EXE(code, found.scripts, name=COMMAND, **options)]
if sys.platform == "win32":
    programs.append(EXE(code, found.scripts, name=WINDOWED, console=False, **options))
COLLECT(*programs, shipped, name=NAME, upx=False)

binaries = [source for _, source, kind in shipped if kind == "BINARY"]
licences.gather(Path(DISTPATH, NAME, "licences"), binaries)
