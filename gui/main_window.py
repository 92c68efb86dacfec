"""The window: it puts the parts together, and leaves the work to them."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget

from gui import menus
from gui.banners import ErrorBanner
from gui.commands.analysis import AnalysisCommands
from gui.commands.appearance import AppearanceCommands
from gui.commands.editing import EditCommands
from gui.commands.exports import ExportCommands
from gui.commands.features import FeatureCommands
from gui.commands.figures import FigureCommands
from gui.commands.files import FileCommands
from gui.commands.fixing import FixCommands
from gui.commands.help import HelpCommands
from gui.commands.models import ModelCommands
from gui.commands.projects import ProjectCommands
from gui.commands.selecting import SelectionCommands
from gui.layout import Fold, Lock, remembered_splitter
from gui.panels.checking import BatchesPanel, CheckPage, LockedPanel
from gui.panels.data import DataPanel
from gui.panels.details import SampleDetails
from gui.panels.headline import Headline
from gui.panels.method import AdvancedPanel, MethodPanel
from gui.panels.notes import Notes
from gui.panels.prepare import PreparePanel
from gui.panels.recovery import RecoveryBanner
from gui.panels.runs import RunsPanel
from gui.panels.start import StartPage
from gui.recovery import Recovery
from gui.status import StatusBar
from gui.views.tabs import Tabs
from gui.widgets import STRETCH, column, framed, holding, scrolling
from gui.worker import Kind, Worker, keeper
from gui.workspace import Workspace

FRAME = QSize(4, 30)  # room for the title bar
COMMANDS = (
    AnalysisCommands,
    EditCommands,
    FixCommands,
    SelectionCommands,
    ExportCommands,
    FigureCommands,
    AppearanceCommands,
    HelpCommands,
)


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        workspace = self.workspace = Workspace(self)
        self._projects = ProjectCommands(workspace)
        self.recovery = Recovery(workspace)
        self._models = ModelCommands(workspace, self._projects)
        self.files = FileCommands(workspace, self._projects, self._models)
        self._features = FeatureCommands(workspace, self._models)
        self._offer = RecoveryBanner(self.recovery, self._projects)
        self._leaving = False
        self._commands = [group(workspace) for group in COMMANDS]
        self.setStatusBar(StatusBar(workspace))
        self._pages = QStackedWidget()
        self._pages.addWidget(StartPage(workspace, self.files))
        self._pages.addWidget(self._workbench())
        self._pages.addWidget(CheckPage(workspace))
        banners = column(self._offer, ErrorBanner(workspace), spacing=4)
        banners.setContentsMargins(4, 2, 4, 0)
        self.setCentralWidget(holding(column(banners, self._pages, spacing=0)))
        menus.install(self, workspace, self.files)
        self.setAcceptDrops(True)

        self.resize((self.screen().availableSize() - FRAME).boundedTo(QSize(1440, 900)))
        if isinstance(geometry := workspace.settings.value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        workspace.document.changed.connect(self._follow_document)
        workspace.theme_changed.connect(workspace.actions.repaint)
        workspace.actions.repaint()
        workspace.actions.update()
        self._follow_document()

    def open_path(self, path: Path | str) -> None:
        """For programs: whatever is open makes way, with no question."""
        self.files.open_at_once(Path(path))

    def _workbench(self) -> QSplitter:
        workspace = self.workspace
        panels = [panel(workspace) for panel in (DataPanel, MethodPanel, PreparePanel, AdvancedPanel)]
        self._fitting = holding(column(*panels, spacing=10))
        self._locked = LockedPanel(workspace)
        batches = BatchesPanel(workspace, self._models)
        self._runs = RunsPanel(workspace)
        parts = batches, self._fitting, self._runs, self._locked
        settings = scrolling(holding(column(*parts, STRETCH, margin=8, spacing=14)))
        settings.setMinimumWidth(232)
        notes = Notes(workspace)
        middle = column(Headline(workspace, notes.toggle), notes, Tabs(workspace), spacing=4)
        middle.setContentsMargins(6, 6, 2, 0)
        middle.setStretch(2, 1)
        details = holding(column(framed(SampleDetails(workspace))))
        details.setContentsMargins(0, 8, 8, 0)
        splitter = remembered_splitter(workspace, "panels", {settings: 0, holding(middle): 1, details: 0})
        splitter.setStretchFactor(1, 1)
        Lock(workspace, splitter)
        Fold(workspace, "show settings", settings, lambda size: size.width() < 1150)
        Fold(workspace, "show findings", details)
        return splitter

    def _follow_document(self) -> None:
        document = self.workspace.document
        checking = bool(document.session and document.session.saved_model)
        self._pages.setCurrentIndex(0 if not document.session else 2 if checking and not document.run else 1)
        for panel in (self._fitting, self._runs, self._locked):
            panel.setVisible(checking == (panel is self._locked))
        # Qt shows a mark at [*], and takes a doubled one as text.
        title = document.title.replace("[*]", "[*][*]") if document.session else ""
        self.setWindowTitle(f"{title}[*] – RobustLens" if title else "RobustLens[*]")
        self.setWindowModified(document.modified)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        urls = event.mimeData().urls()
        event.setAccepted(bool(urls) and all(url.isLocalFile() for url in urls))

    def dropEvent(self, event: QDropEvent) -> None:
        self.files.drop([Path(url.toLocalFile()) for url in event.mimeData().urls()])

    def closeEvent(self, event: QCloseEvent) -> None:
        at_risk = self.workspace.document.modified or self.workspace.worker.kind is Kind.WRITES
        if at_risk and not self._leaving:
            event.ignore()
            self._projects.unless_unsaved(self._leave)
            return
        self.workspace.settings.setValue("geometry", self.saveGeometry())
        self.recovery.discard()
        self._offer.release()
        for worker in self.findChildren(Worker):
            worker.cancel()
        keeper().wait_for_cancelled()

    def _leave(self) -> None:
        self._leaving = True
        self.close()
