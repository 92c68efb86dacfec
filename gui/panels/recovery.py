"""The offer of work that a crash left behind."""

from datetime import datetime
from functools import partial

from gui.banners import OFFER, Banner
from gui.commands.projects import ProjectCommands
from gui.recovery import Recovery
from gui.spare import Spare
from gui.widgets import button, label


class RecoveryBanner(Banner):
    def __init__(self, recovery: Recovery, projects: ProjectCommands) -> None:
        self._words = label()
        restore = button(
            "Restore", "Open the work as it last stood.", lambda: projects.unless_unsaved(self._restore)
        )
        super().__init__(OFFER, self._words, restore, button("Discard", "Delete it for good.", self._discard))
        self.setObjectName("recovery")
        self._recovery = recovery
        self._projects = projects
        self._offer_next()

    def release(self) -> None:
        """An offer that was not answered is made again at the next start."""
        if self._spare:
            self._spare.release()

    def _offer_next(self) -> None:
        self._spare = self._recovery.abandoned()
        path = self._spare.project() if self._spare else None
        self._name = path.stem if path else ""
        self.setHidden(path is None)
        if path:
            when = datetime.fromtimestamp(path.stat().st_mtime)
            self._words.setText(
                "RobustLens did not close properly. "
                f"It kept your work on {self._name}, from {when:%d %B, %H:%M}."
            )

    def _restore(self) -> None:
        if self._spare:
            self._projects.load(self._spare.read, None, partial(self._hand_over, self._spare), self._name)

    def _hand_over(self, spare: Spare) -> None:
        self._recovery.adopt(spare)
        self._offer_next()

    def _discard(self) -> None:
        if self._spare:
            self._recovery.delete(self._spare)
        self._offer_next()
