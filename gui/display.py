"""Whether a window can be opened. Qt aborts the process when it cannot, so this does not import Qt."""

import ctypes
import os
import sys

INSTEAD = "To analyse data without a window, use `robustlens fit`."
ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
}
FOR_X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
}


def obstacle() -> str | None:
    """Why no window can be opened and what to do about it, or None."""
    if not sys.platform.startswith("linux"):
        return None
    platform = os.environ.get("QT_QPA_PLATFORM") or (
        "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    )
    x11 = platform == "xcb"
    if x11 and not os.environ.get("DISPLAY"):
        return f"There is no display to open a window on. {INSTEAD}"
    needed = ALWAYS | FOR_X11 if x11 else ALWAYS
    if missing := [package for library, package in needed.items() if not _loads(library)]:
        return (
            "The window needs system libraries that are not installed. On Debian or Ubuntu, run:\n"
            f"    sudo apt install {' '.join(missing)}\n{INSTEAD}"
        )
    if x11 and not _display_answers():
        return f"The display {os.environ['DISPLAY']} does not answer. {INSTEAD}"
    return None


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _display_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: an X server resets itself when its last client leaves, and would refuse Qt meanwhile.
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))
