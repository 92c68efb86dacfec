from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QImage

from gui.panels.cards import PictureCard
from gui.panels.start import StartPage
from robustlens.examples import EXAMPLES, picture_of


def test_every_example_has_a_picture_that_suits_any_background():
    assert all(QImage(picture_of(key)).hasAlphaChannel() for key in EXAMPLES)


def test_the_cards_fit_a_small_window_and_open_from_the_keyboard(user):
    user.window.resize(960, 540)
    user.settle()
    page = user.window.findChild(StartPage)
    cards = {card.accessibleName(): card for card in page.findChildren(PictureCard)}
    assert set(cards) == {example.title for example in EXAMPLES.values()}
    assert all(page.rect().contains(QRect(c.mapTo(page, QPoint()), c.size())) for c in cards.values())
    cards["The four verdicts"].setFocus()
    user.qtbot.keyClick(cards["The four verdicts"], Qt.Key.Key_Tab)
    user.qtbot.keyClick(user.window.focusWidget(), Qt.Key.Key_Return)
    user.settle()
    assert user.document.run.dataset.table.name == "Line and far clump"
