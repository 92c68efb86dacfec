"""A plot with its title, its controls and its legend."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from gui.views.canvas import Canvas
from gui.views.enlargement import Enlargement
from gui.views.legend import LINES, Legend
from gui.widgets import STRETCH, Line, button, column, row
from gui.workspace import Workspace
from robustlens.plots.spec import Plot, Style

UNLIMITED = 2**24 - 1  # Qt's largest size
GESTURES = "Wheel: zoom. Right-drag: pan. Double-click: enlarge. Right-click: save, copy and more."


class PlotCard(QWidget):
    menu_opening = Signal(QMenu)  # for entries of the owner's
    plot_changed = Signal()

    def __init__(
        self,
        workspace: Workspace,
        *controls: QWidget,
        canvas: Canvas | None = None,
        height: int = 0,
        below: Sequence[QWidget] = (),
    ) -> None:
        super().__init__()
        self.canvas = canvas or Canvas()
        self._workspace = workspace
        self.canvas.menu_wanted.connect(self._show_menu)
        self.canvas.enlarge_wanted.connect(self.toggle_size)
        self._title = Line(bold=True)
        self._legend = Legend()
        self._height = height
        self._explained = set[Style]()
        self._enlarged: Enlargement | None = None
        self._back = button(
            "Back", "Return this plot to its place. A double click does too.", self.toggle_size
        )
        self._back.hide()
        if height:
            self.canvas.setFixedHeight(height)
        else:  # any room will do
            self.canvas.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        top = row(self._title, *controls, self._back, spacing=4)
        top.setStretch(0, 1)
        top.addStrut(self._back.sizeHint().height() if controls else 0)
        layout = column(top, self.canvas, self._legend, row(STRETCH, *below), spacing=2)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.show_plot(None)

    def set_height(self, height: int) -> None:
        self._height = height
        if not self._enlarged:
            self.canvas.setFixedHeight(height)

    def figure(self) -> Plot | None:
        """The plot for export, as far as it is in view."""
        if not (self._plot and self.canvas.zoomed):
            return self._plot
        across, up = self.canvas.box.viewRange()
        return replace(self._plot, x_range=tuple(across), y_range=tuple(up))

    def toggle_size(self) -> None:
        if self._enlarged:
            self._enlarged.end()
        elif self._plot:
            self.canvas.setMaximumHeight(UNLIMITED)
            self._enlarged = Enlargement(self, self._shrink)
            self._follow_size()

    def _shrink(self) -> None:
        self._enlarged = None
        self.canvas.setMaximumHeight(self._height or UNLIMITED)
        self._follow_size()

    def _follow_size(self) -> None:
        self._back.setVisible(self._enlarged is not None)
        self.leave_out(self._explained)

    def legend(self) -> list[Style]:
        return self.canvas.plot_shown.legend() if self.canvas.plot_shown else []

    def leave_out(self, explained: set[Style]) -> None:
        """Of the legend, what a shared one explains."""
        self._explained = explained
        self._legend.show_styles([each for each in self.legend() if self._enlarged or each not in explained])

    def _show_menu(self, place: QPoint) -> None:
        if plot := self.figure():
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            self._workspace.plot_menu_opening.emit(menu, plot)
            menu.addAction("Show &Everything", self.canvas.reset_view).setEnabled(self.canvas.zoomed)
            menu.addAction("&Back" if self._enlarged else "En&large", self.toggle_size)
            self.menu_opening.emit(menu)
            menu.popup(place)

    def show_plot(self, plot: Plot | None, **on_screen: Any) -> None:
        """`on_screen` changes the plot to fit a small card. An exported figure stays complete."""
        self._plot = plot
        plot = replace(plot, **on_screen) if plot else None
        self.canvas.show_plot(plot)
        if plot:
            self._title.say(plot.title, f"{plot.hint} {GESTURES}".strip())
        else:
            self._title.say("", GESTURES)
        self.plot_changed.emit()
        self.leave_out(self._explained)


class SharedLegend(Legend):
    """One legend for the marks that several plots share, and for their lines."""

    def __init__(self, *cards: PlotCard) -> None:
        super().__init__()
        self.setObjectName("legend")
        self._cards = cards
        self._sharing = True
        for card in cards:
            card.plot_changed.connect(self._gather)

    def share(self, sharing: bool) -> None:
        """While it does not, each plot has its whole legend."""
        self._sharing = sharing
        self._gather()

    def _gather(self) -> None:
        first, *others = (card.legend() for card in self._cards)
        shared = list(first)
        for styles in others:
            # Other colours mean other things, and so stay with their plot.
            alike = any(style in first and style.symbol not in LINES for style in styles[:1])
            shared += [style for style in styles if alike or style.symbol in LINES]
        # The first plot may have longer names for the same marks.
        marks = {replace(style, name="") for style in first if style.symbol not in LINES}
        more = [style for style in shared if replace(style, name="") not in marks]
        self.show_styles(list(dict.fromkeys([*first, *more])))
        for card in self._cards:
            card.leave_out(set(shared) if self._sharing else set())
