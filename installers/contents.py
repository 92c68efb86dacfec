"""What goes into a build, beyond the imports that PyInstaller finds, and what stays out."""

from collections.abc import Iterator
from fnmatch import fnmatch
from importlib.metadata import Distribution, distribution, packages_distributions
from pathlib import PurePath

from packaging.requirements import Requirement

from installers.project import COMMAND, PROJECT, ROOT

OWN_PACKAGES = ("algorithms", "gui", "resources", "robustlens")
UNUSED_MODULES = (
    *(f"PySide6.Qt{name}" for name in ("DBus", "Network", "PrintSupport", "Test", "UiTools")),
    *(f"pyarrow.{name}" for name in ("flight", "_flight", "substrait", "_substrait", "tests")),
    *("pyqtgraph.examples", "pyqtgraph.opengl", "PIL.AvifImagePlugin", "PIL._avif"),
    "hf_xet",  # the weights come by plain HTTPS
    *("tkinter", "readline", "curses"),
)
# PyInstaller takes every plugin of Qt, with the libraries that it needs, and all of pyarrow's files.
UNUSED_FILES = (
    *(f"*/plugins/{kind}/*" for kind in ("egldeviceintegrations", "generic", "networkinformation", "tls")),
    *(f"*/plugins/*q{name}*" for name in ("eglfs", "linuxfb", "minimal", "vkkhr", "vnc", "direct2d")),
    *(f"*/plugins/*q{name}*" for name in ("gtk3", "pdf", "tvirtualkeyboard")),
    *(f"*Qt6{name}*" for name in ("EglFS", "EglFs", "Network", "Pdf", "Qml", "Quick", "VirtualKeyboard")),
    *("PySide6/*translations/*", "*opengl32sw.dll"),
    *("*arrow*_flight*", "pyarrow/include/*", "pyarrow/src/*", "pyarrow/tests/*"),
    *("pyarrow/*.lib", "pyarrow/*.pyx", "pyarrow/*.pxi", "pyarrow/*.pxd"),
    *("matplotlib/mpl-data/sample_data/*", "reportlab/fonts/DarkGarden*"),
    "*.dist-info/direct_url.json",  # names the builder's folder
)
# Of Linux's libraries, those that desktops often lack, or have in another version. The rest must be the
# desktop's own, to suit its graphics drivers and its fonts.
LINUX_LIBRARIES = (
    *(f"libxcb-{name}.*" for name in ("cursor", "icccm", "image", "keysyms", "render-util", "util")),
    *(f"libxcb-{name}.*" for name in ("shape", "xkb")),
    *("libxkbcommon*", "libbz2.*", "libcrypto.*", "libffi.*", "liblzma.*", "libssl.*"),
    "libsqlite3.*",  # spectral imports it
)


def libraries() -> dict[str, Distribution]:
    """The project's dependencies and theirs, the extras' included, by name."""
    wanted = [Requirement(each) for each in PROJECT["dependencies"]]
    wanted += [Requirement(each) for extra in PROJECT["optional-dependencies"].values() for each in extra]
    found: dict[str, Distribution] = {}
    while wanted:
        requirement = wanted.pop()
        if requirement.marker and not requirement.marker.evaluate({"extra": ""}):
            continue
        if (library := distribution(requirement.name)).name not in found:
            found[library.name] = library
            wanted += map(Requirement, library.requires or ())
    return found


def hidden_modules() -> Iterator[str]:
    """Those that are imported by name, or from compiled code."""
    for package in OWN_PACKAGES:
        yield from (_module(file.relative_to(ROOT)) for file in (ROOT / package).rglob("*.py"))
    yield "huggingface_hub.file_download"
    yield from (
        _module(file) for file in distribution("huggingface_hub").files or () if file.match("utils/*.py")
    )
    for library in libraries().values():
        modules = [file for file in library.files or () if file.suffix in (".py", ".so", ".pyd")]
        if any("__mypyc" in file.name for file in modules):
            yield from (_module(file) for file in modules if ".." not in file.parts)


def excluded_modules() -> list[str]:
    """Libraries import the development tools where they find them, and PyInstaller would follow."""
    needed = {COMMAND, *libraries()}
    others = [module for module, owners in packages_distributions().items() if needed.isdisjoint(owners)]
    return [*filter(str.isidentifier, others), *UNUSED_MODULES]


def is_used(file: str) -> bool:
    return not any(fnmatch(PurePath(file).as_posix(), pattern) for pattern in UNUSED_FILES)


def _module(file: PurePath) -> str:
    return ".".join([*file.parent.parts, file.name.partition(".")[0]]).removesuffix(".__init__")
