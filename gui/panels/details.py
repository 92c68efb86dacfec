"""The selected sample: its verdict in plain words, and the evidence."""

from html import escape

from PySide6.QtCore import Qt

from gui.panels.tables import Tables
from gui.views.card import PlotCard
from gui.views.view import View
from gui.widgets import STRETCH, column, holding, label, row, scrolling
from gui.workspace import Workspace
from robustlens.inspection.details import Details, of_group, of_sample
from robustlens.plots.spec import GLYPHS


class SampleDetails(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.lineup_changed, workspace.selection.changed)
        self.setObjectName("sampleDetails")
        self.setMinimumWidth(290)
        self._name, self._verdict = label(bold=True, size=1.3), label(rich=True)
        self._reason, self._words, self._tables = label(bold=True), label(), Tables("Values")
        self._name.setObjectName("sampleName")
        self._reason.setObjectName("reason")
        for part in (self._name, self._reason, self._words):
            part.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._cards = [PlotCard(workspace, height=height) for height in (150, 130)]
        buttons = [workspace.actions.button(key) for key in ("previous", "next", "exclude", "include")]
        for button in buttons[2:]:
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        top = row(self._name, *buttons[:2])
        top.setStretch(0, 1)
        body = column(
            self._verdict, self._reason, self._words, *self._cards, self._tables, STRETCH, spacing=7
        )
        self.setLayout(column(top, scrolling(holding(body)), row(*buttons[2:], STRETCH), margin=8))

    def refresh(self) -> None:
        details = self._details()
        self._name.setText(details.name)
        badges = (
            f'<span style="color: {style.color}">{GLYPHS[style.symbol]}</span> '
            f"<b>{style.name.capitalize()}</b>{escape(rest)}"
            for style, rest in details.badges
        )
        for part, text in (
            (self._verdict, "<br>".join(badges)),
            (self._reason, details.reason),
            (self._words, " ".join(details.words)),
        ):
            part.setText(text)
            part.setVisible(bool(text))
        self._tables.show_tables(details.tables)
        for index, card in enumerate(self._cards):
            plot = details.plots[index] if index < len(details.plots) else None
            last = index == len(details.plots) - 1
            card.show_plot(plot, y_title="", x_title=plot.x_title if plot and last else "")
            card.setVisible(plot is not None)

    def _details(self) -> Details:
        lineup, single = self.document.lineup, self.selection.single
        if not lineup:
            return Details("No sample selected", words=["Run the analysis first."])
        if not len(self.selection.rows):
            return Details(
                "No sample selected", words=["Click a point to see why it is odd, or drag around several."]
            )
        return of_group(lineup, self.selection.rows) if single is None else of_sample(lineup, single)
