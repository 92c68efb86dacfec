"""Changing the selection from the keyboard."""

from functools import partial

import numpy as np

from gui.workspace import Workspace


class SelectionCommands:
    def __init__(self, workspace: Workspace) -> None:
        self._document, self._selection = document, selection = workspace.document, workspace.selection
        add = partial(workspace.actions.add, when=lambda: document.lineup)
        add(
            "select all",
            "Select &All",
            "Select every sample",
            self._select_all,
            keys="Ctrl+A",
        )
        add(
            "select none",
            "Select &None",
            "Clear the selection",
            selection.clear,
            keys="Esc",
            when=lambda: len(selection.rows),
        )
        add = partial(workspace.actions.add, when=lambda: document.lineup and document.lineup.flagged.any())
        add(
            "select flagged",
            "Select F&lagged",
            "Select every flagged sample",
            self.select_flagged,
            keys="Ctrl+Shift+A",
        )
        add(
            "next",
            "Ne&xt Flagged",
            "The next flagged sample",
            partial(self.step, 1),
            keys="N",
            icon="chevron-right",
        )
        add(
            "previous",
            "Pre&vious Flagged",
            "The previous flagged sample",
            partial(self.step, -1),
            keys="P",
            icon="chevron-left",
        )

    def _select_all(self) -> None:
        assert self._document.lineup
        self._selection.select(~self._document.lineup.hidden)

    def select_flagged(self) -> None:
        assert self._document.lineup
        self._selection.select(self._document.lineup.flagged)

    def step(self, direction: int) -> None:
        """Go through the flagged samples, worst first."""
        lineup = self._document.lineup
        assert lineup
        order = lineup.flagged_rows
        at = np.flatnonzero(order == self._selection.single)
        place = at[0] + direction if len(at) else min(direction, 0)
        self._selection.select([order[place % len(order)]])
