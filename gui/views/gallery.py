"""The images that are flagged or have a finding. In a replay, those that the fit trusts least and most."""

from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QSize, Qt
from PySide6.QtWidgets import QApplication, QListView, QStyledItemDelegate, QStyleOptionViewItem

from gui import theme
from gui.selection import Mode, Selection
from gui.views.contact_sheet import ContactSheet
from gui.views.grid import BACKGROUND, DECORATION, DISPLAY, TOOLTIP, Index
from gui.views.thumbnails import SIDE, paled, thumbnail
from gui.views.view import View
from gui.widgets import column, label, tooltip
from gui.workspace import Workspace
from robustlens.data.layout import Kind
from robustlens.inspection.gallery import findings_of, gallery_rows
from robustlens.plots.fading import FAINTEST
from robustlens.plots.replay import extremes_of_trust, weights_at
from robustlens.plots.spec import BLUE
from robustlens.results.samples import Lineup
from robustlens.wording import counted, number, shortened

MOST_PICTURES = 2000
MOST_REPLAYED = 12
GAP = 6
CAPTION_LINES = 3


class GalleryModel(QAbstractListModel):
    def __init__(self, lineup: Lineup, selection: Selection, step: int | None = None) -> None:
        super().__init__()
        self._lineup = lineup
        self._selection = selection
        self.rows = gallery_rows(lineup)[:MOST_PICTURES].tolist()
        self.weights: list[float] = []
        if step is not None and (weights := weights_at(lineup.run, step)) is not None:
            places = extremes_of_trust(lineup.run, MOST_REPLAYED)
            self.rows = lineup.run.previewed[places].tolist()
            self.weights = weights[places].tolist()

    def caption(self) -> str:
        if not self.weights:
            return self._tally()
        half = len(self.rows) // 2
        return (
            f"The {half} images that the fit comes to trust least, then the {half} that it trusts most. "
            "The more an image fades, the less it counts."
        )

    def _tally(self) -> str:
        flagged = int(self._lineup.flagged[self.rows].sum())
        words = f"{counted(flagged, 'flagged image')}"
        if others := len(self.rows) - flagged:
            words += f" and {others:,} more with a finding"
        words += ", worst first"
        if self._lineup.run.model.layout.kind == Kind.PHOTOGRAPHS:
            return f"{words}. Beside each, red shows where it is odd."
        return f"{words}."

    def _lines(self, row: int) -> list[str]:
        lineup = self._lineup
        severity = f"{number(lineup.severity[row], 3)} × the limit" if lineup.flagged[row] else "not flagged"
        return [lineup.label(row), severity, *findings_of(*lineup.locate(row))]

    def _caption_of(self, row: int) -> str:
        """There is room for one finding. The tooltip has them all."""
        lines = self._lines(row)
        words = "\n".join(" ".join(line.split()) for line in lines[:CAPTION_LINES])
        return f"{words} +{len(lines) - CAPTION_LINES}" if len(lines) > CAPTION_LINES else words

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        lineup = self._lineup
        row = self.rows[index.row()]
        if self.weights and role in (DISPLAY, DECORATION):
            weight = self.weights[index.row()]
            if role == DISPLAY:
                return f"{shortened(lineup.label(row), 14)}\nweight {weight:.2f}"
            return paled(thumbnail(lineup, row), FAINTEST + (1 - FAINTEST) * weight)
        if role == DISPLAY:
            return self._caption_of(row)
        if role == TOOLTIP:
            return tooltip(", ".join(self._lines(row)))
        if role == BACKGROUND and self._selection.mask[row : row + 1].any():
            return theme.faded(BLUE, 0.35)
        return thumbnail(lineup, row) if role == DECORATION else None


class CellFiller(QStyledItemDelegate):
    """Every caption gets the whole width of its cell, and not only that of the first caption."""

    def __init__(self, view: QListView) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._view.gridSize() - QSize(GAP, GAP)


class Gallery(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.lineup_changed, workspace.replay.changed)
        self.document.opened.connect(self.invalidate)
        self._caption = label()
        self.list = QListView()
        self.list.setObjectName("gallery")
        self.list.setAccessibleName("Flagged images")
        self.list.setViewMode(QListView.ViewMode.IconMode)
        self.list.setMovement(QListView.Movement.Static)
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        self.list.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.list.setUniformItemSizes(True)
        self.list.setItemDelegate(CellFiller(self.list))
        self.list.clicked.connect(self._pick)
        self._sheet: ContactSheet | None = None
        self._model: GalleryModel | None = None
        self.setLayout(column(self._caption, self.list, margin=4))

    def refresh(self) -> None:
        lineup = self.document.lineup
        self._size_cells(2 if lineup and lineup.run.model.layout.kind == Kind.PHOTOGRAPHS else 1)
        session = self.document.session
        if session and not lineup and session.dataset.table.holds_images:
            self._sheet = ContactSheet(session.dataset)
            self.list.setModel(self._sheet)
            self._model = None
            self._caption.setText(self._sheet.caption())
            return
        self._sheet = None
        model = (
            GalleryModel(lineup, self.selection, self.workspace.replay.step)
            if lineup and lineup.run.model.layout.holds_images
            else None
        )
        self.list.setModel(model)
        self._model = model
        self._caption.setText(model.caption() if model else "")

    def _size_cells(self, pictures: int) -> None:
        letters = self.list.fontMetrics()
        width = max(pictures * SIDE, letters.horizontalAdvance("0.00e+00 × the limit"))
        self.list.setGridSize(QSize(width + 4 * GAP, SIDE + CAPTION_LINES * letters.height() + 3 * GAP))

    def show_selection(self) -> None:
        self.list.viewport().update()

    def _pick(self, index: QModelIndex) -> None:
        if self._model:
            self.selection.select([self._model.rows[index.row()]], Mode.of(QApplication.keyboardModifiers()))
