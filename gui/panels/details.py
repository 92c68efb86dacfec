"""The selected samples: the reason, the verdict and the evidence. With none, the findings."""

from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QLayout, QWidget

from gui.panels.findings import FindingList
from gui.panels.tables import Tables
from gui.views.card import PlotCard
from gui.views.view import View
from gui.widgets import STRETCH, breakable, button, column, holding, label, literal, row, scrolling, tooltip
from gui.workspace import Workspace
from robustlens.inspection.details import Details
from robustlens.inspection.findings import of_selection
from robustlens.plots.spec import GLYPHS, Plot
from robustlens.wording import shortened

PLOT_TIP = "Show this variable against the one that best predicts it, with the sample marked."
PLOT_HEIGHTS = 150, 130, 130
PICTURES_WIDTH = 240


def _height_needed(plot: Plot) -> int:
    """A row of pictures grows with the lines of its captions, or the pictures would shrink under them."""
    if not (plot.bare and plot.x_range and plot.y_range):
        return 0
    return round(PICTURES_WIDTH * plot.y_range[1] / plot.x_range[1])


class Paragraph(QLabel):
    """It takes the width that it is given. A label would try many, each time that its text changes."""

    def __init__(self, name: str, *, bold: bool = False, size: float = 1, rich: bool = False) -> None:
        super().__init__(wordWrap=True)
        self.setObjectName(name)
        self.setFont(label(bold=bold, size=size).font())
        self.setTextFormat(Qt.TextFormat.RichText if rich else Qt.TextFormat.PlainText)
        if not rich:
            self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)

    def minimumSizeHint(self) -> QSize:
        return QSize(40, self.fontMetrics().height())

    sizeHint = minimumSizeHint


class Insulated(QWidget):
    """What changes in here does not make the whole window lay itself out again."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        self._inner = holding(layout)
        self._inner.setParent(self)

    def minimumSizeHint(self) -> QSize:
        return self._inner.minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._inner.resize(event.size())


class SampleDetails(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.lineup_changed, workspace.selection.changed)
        self.setObjectName("sampleDetails")
        self.setMinimumWidth(290)
        self._name = Paragraph("sampleName", bold=True, size=1.3)
        self._verdict = Paragraph("verdict", rich=True)
        self._reason = Paragraph("reason", bold=True)
        self._words = Paragraph("meaning")
        self._variable = ""
        self._plot = button("Plot", PLOT_TIP, self._plot_variable)
        self._plot.setObjectName("plotReason")
        self._tables = Tables("Values")
        self._cards = [PlotCard(workspace, height=height) for height in PLOT_HEIGHTS]
        buttons = [workspace.actions.button(key) for key in ("previous", "next", "exclude", "include")]
        buttons[2].setObjectName("excludeButton")
        for each in buttons[2:]:
            each.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        body = column(
            self._reason,
            self._verdict,
            row(self._plot, STRETCH),
            self._words,
            *self._cards,
            self._tables,
            STRETCH,
            spacing=7,
        )
        back = button("‹ Findings", "Clear the selection, and list the findings (Esc)", self.selection.clear)
        back.setObjectName("backToFindings")
        top = row(back, STRETCH, *buttons[:2])
        bottom = row(*buttons[2:], STRETCH)
        self._evidence = Insulated(column(top, self._name, scrolling(holding(body)), bottom, margin=8))
        self._evidence.hide()
        self._findings = FindingList(workspace)
        self.setLayout(column(self._findings, self._evidence))

    def _plot_variable(self) -> None:
        if self.selection.single is not None:
            self.workspace.plot_wanted.emit(self.selection.single, self._variable)

    def refresh(self) -> None:
        lineup = self.document.lineup
        rows = self.selection.rows
        details = of_selection(lineup, rows) if lineup and len(rows) else Details("")
        chosen = bool(lineup and len(rows))
        self._findings.setVisible(not chosen)
        self._evidence.setVisible(chosen)
        self._name.setText(breakable(details.name))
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
        self._verdict.setToolTip(tooltip(details.meaning) if details.meaning else "")
        self._variable = details.variable
        self._plot.setText(literal(f"Plot {shortened(details.variable, 24)}"))
        self._plot.setVisible(bool(details.variable))
        self._tables.show_tables(details.tables)
        for index, card in enumerate(self._cards):
            plot = details.plots[index] if index < len(details.plots) else None
            last = index == len(details.plots) - 1
            if plot:
                card.set_height(max(PLOT_HEIGHTS[index], _height_needed(plot)))
            if plot or not card.isHidden():
                card.show_plot(plot, y_title="", x_title=plot.x_title if plot and last else "")
            card.setVisible(plot is not None)
