"""The choice of what a map's colours show."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gui.views.chooser import Chooser
from gui.widgets import label, row
from robustlens.plots.looks import ColorBy
from robustlens.plots.quantities import SEVERITY
from robustlens.plots.shades import Shade, band_named, shades
from robustlens.results.run import Run


class MapColour(QWidget):
    def __init__(self, changed: Callable[[], object]) -> None:
        super().__init__()
        self._changed = changed
        self._offered: list[Shade] = []
        self._chosen: Shade = SEVERITY
        self._typed = ""  # a band, which no list could hold
        tip = "What the colours of the map show. For a band of a spectrum, type its ends: 1000 to 1040."
        self._list = Chooser("Colour", tip, self._choose, letters=18)
        self._list.unmatched.connect(self._take_band)
        self._list.setObjectName("mapColour")
        self.setLayout(row(label("Colour", wrap=False), self._list))

    def start_over(self) -> None:
        self._chosen = SEVERITY
        self._typed = ""

    def offer(self, run: Run) -> Shade:
        """Fill the list, and return what is chosen in it."""
        self._offered = shades(run)
        if band := band_named(run, self._typed):
            self._offered.insert(1, band)
            self._chosen = band
        index = self._offered.index(self._chosen) if self._chosen in self._offered else 0
        self._list.offer(list(map(_name, self._offered)), index)
        return self._offered[index]

    def _choose(self) -> None:
        self._chosen = self._offered[self._list.currentIndex()]
        self._typed = self._chosen.name
        self._changed()

    def _take_band(self, text: str) -> None:
        self._typed = text
        self._changed()


def _name(shade: Shade) -> str:
    return shade.name.capitalize() if isinstance(shade, ColorBy) else shade.name
