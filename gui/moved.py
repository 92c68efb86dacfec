"""Where the modules and names of earlier releases are now. `algorithms.forwarding` explains the tables."""

MOVED = {
    "dialogs.messages": "messages",
    "panels.banners": "banners",
    "panels.cell_editor": "views.cell_editor",
    "panels.form": "form",
    "panels.status": "status",
    "views.order": "views.values",
    "views.sheaf": "views.traces",
}

NAMES = {
    "views.order.Order": "views.values.Values",
    "views.sheaf.SheafCanvas": "views.traces.TracesCanvas",
}
