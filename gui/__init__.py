"""The window. It is the only package that imports Qt."""

from algorithms.moved import Forwarder

MOVED = {
    "dialogs.messages": "messages",
    "panels.banners": "banners",
    "panels.cell_editor": "views.cell_editor",
    "panels.form": "form",
    "panels.status": "status",
    "views.sheaf": "views.traces",
}

Forwarder(__name__, __name__, MOVED).install()
