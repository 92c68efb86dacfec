"""All the images, worst first. In a replay, those that the fit trusts least and most."""

from functools import lru_cache, partial
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QSize, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QListView

from gui import theme
from gui.selection import Mode, Selection
from gui.views.captions import CaptionedCells
from gui.views.contact_sheet import ContactSheet
from gui.views.grid import BACKGROUND, DECORATION, DISPLAY, TOOLTIP, Index
from gui.views.thumbnails import SIDE, framed, paled, thumbnail
from gui.views.view import View
from gui.widgets import column, label, tooltip
from gui.workspace import Workspace
from robustlens.data.layout import Kind
from robustlens.inspection.gallery import deserving_a_look, findings_of, gallery_rows
from robustlens.plots.fading import FAINTEST
from robustlens.plots.looks import verdict_styles
from robustlens.plots.replay import extremes_of_trust, weights_at
from robustlens.plots.spec import BLUE
from robustlens.results.run import NOT_ANALYSED
from robustlens.results.samples import Lineup
from robustlens.wording import counted, times_the_limit

MOST_KEPT = 400  # pictures; more than a screen shows
MOST_REPLAYED = 12


class GalleryModel(QAbstractListModel):
    def __init__(self, lineup: Lineup, selection: Selection, step: int | None = None) -> None:
        super().__init__()
        self._lineup = lineup
        self._selection = selection
        self.rows = gallery_rows(lineup).tolist()
        self._picture = lru_cache(MOST_KEPT)(partial(_framed_if_flagged, lineup))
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
        words = f"{counted(len(self.rows), 'image')}, worst first. The flagged ones have a frame."
        if self._lineup.run.model.layout.kind == Kind.PHOTOGRAPHS:
            return f"{words} Beside each, colour shows where it is odd."
        return words

    def caption_parts(self) -> list[list[str]]:
        """All the names, a figure, and all the findings."""
        found = map(self._findings, [] if self.weights else deserving_a_look(self._lineup).tolist())
        return [list(map(self._name, self.rows)), ["not flagged"], list(found)]

    def _name(self, row: int) -> str:
        return " ".join(self._lineup.short_label(row).split())

    def _findings(self, row: int) -> str:
        return ", ".join(findings_of(*self._lineup.locate(row)))

    def _remarks(self, row: int) -> list[str]:
        lineup = self._lineup
        severity = times_the_limit(lineup.severity[row]) if lineup.flagged[row] else ""
        if lineup.verdicts[row] == NOT_ANALYSED:
            severity = lineup.run.plain_verdicts[NOT_ANALYSED]
        return list(filter(None, [severity, self._findings(row)])) or ["not flagged"]

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        lineup = self._lineup
        row = self.rows[index.row()]
        if self.weights and role in (DISPLAY, DECORATION):
            weight = self.weights[index.row()]
            if role == DISPLAY:
                return f"{self._name(row)}\nweight {weight:.2f}"
            return paled(thumbnail(lineup, row), FAINTEST + (1 - FAINTEST) * weight)
        if role == DISPLAY:
            return "\n".join([self._name(row), *self._remarks(row)])
        if role == TOOLTIP:
            return tooltip(", ".join([lineup.label(row), *self._remarks(row)]))
        if role == BACKGROUND and self._selection.mask[row : row + 1].any():
            return theme.faded(BLUE, 0.35)
        return self._picture(row) if role == DECORATION else None


def _framed_if_flagged(lineup: Lineup, row: int) -> QImage:
    picture = thumbnail(lineup, row)
    if not lineup.flagged[row]:
        return picture
    return framed(picture, verdict_styles(lineup.run)[lineup.verdicts[row]].color)


class Gallery(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.lineup_changed, workspace.replay.changed)
        self.document.opened.connect(self.invalidate)
        self._caption = label()
        self.list = QListView()
        self.list.setObjectName("gallery")
        self.list.setAccessibleName("Images")
        self.list.setViewMode(QListView.ViewMode.IconMode)
        self.list.setMovement(QListView.Movement.Static)
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        self.list.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.list.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.list.setUniformItemSizes(True)
        self._cells = CaptionedCells(self.list)
        self.list.setItemDelegate(self._cells)
        self.list.clicked.connect(self._pick)
        self._sheet: ContactSheet | None = None
        self._model: GalleryModel | None = None
        self.setLayout(column(self._caption, self.list, margin=4))

    def refresh(self) -> None:
        lineup = self.document.lineup
        session = self.document.session
        if session and not lineup and session.dataset.table.holds_images:
            self._sheet = ContactSheet(session.dataset)
            self._cells.make_room(
                QSize(SIDE, SIDE), map(session.dataset.name_of, range(len(session.dataset)))
            )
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
        if lineup and model:
            pictures = 2 if lineup.run.model.layout.kind == Kind.PHOTOGRAPHS else 1
            self._cells.make_room(QSize(pictures * SIDE, SIDE), *model.caption_parts())
        self.list.setModel(model)
        self._model = model
        self._caption.setText(model.caption() if model else "")

    def show_selection(self) -> None:
        if self._model and self.selection.single in self._model.rows:
            self.list.scrollTo(self._model.index(self._model.rows.index(self.selection.single)))
        self.list.viewport().update()

    def _pick(self, index: QModelIndex) -> None:
        if self._model:
            self.selection.select([self._model.rows[index.row()]], Mode.of(QApplication.keyboardModifiers()))
