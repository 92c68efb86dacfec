"""A form generated from declared parameters."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QFormLayout, QSpinBox, QWidget

from algorithms.params import Param
from gui.widgets import choice, describe, tooltip

LARGEST_WHOLE = 2**31 - 1


class Form(QWidget):
    """`changed` is called with a parameter's name and value when the user edits it."""

    def __init__(self, params: Mapping[str, Param], changed: Callable[[str, Any], object]) -> None:
        super().__init__()
        self._params = params
        self._changed = changed
        self.fields = {name: self._field(name, param) for name, param in params.items()}
        self._lines = QFormLayout(self)
        self._lines.setContentsMargins(0, 0, 0, 0)
        self._lines.setVerticalSpacing(4)
        self._lines.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for name, field in self.fields.items():
            param = params[name]
            field.setObjectName(name)
            describe(field, param.label, param.help)
            if isinstance(field, QCheckBox):
                self._lines.addRow(field)
            else:
                self._lines.addRow(param.label, field)
                self._lines.labelForField(field).setToolTip(tooltip(param.help))

    def values(self) -> dict[str, Any]:
        return {name: self._value(name) for name in self.fields}

    def show_values(self, values: Mapping[str, Any]) -> None:
        for name, field in self.fields.items():
            value = values[name]
            if value == self._value(name):
                continue  # rewriting a field would disturb someone who is typing in it
            with QSignalBlocker(field):
                if isinstance(field, QComboBox):
                    field.setCurrentIndex(field.findData(value))
                elif isinstance(field, QCheckBox):
                    field.setChecked(value)
                else:
                    field.setValue(field.minimum() if value is None else value)

    def show_only(self, name: str, visible: bool) -> None:
        self._lines.setRowVisible(self.fields[name], visible)

    def _value(self, name: str) -> Any:
        field = self.fields[name]
        if isinstance(field, QComboBox):
            return field.currentData()
        if isinstance(field, QCheckBox):
            return field.isChecked()
        return (
            None if self._params[name].default is None and field.value() == field.minimum() else field.value()
        )

    def _field(self, name: str, param: Param) -> Any:
        def edited() -> None:
            self._changed(name, self._value(name))

        if param.choices:
            choices = choice(param.label, param.help, edited, letters=6)
            for value in param.choices:
                choices.addItem(param.titled(value), value)
            choices.view().setMinimumWidth(choices.view().sizeHintForColumn(0) + 32)
            return choices
        if param.kind is bool:
            box = QCheckBox(param.label)
            box.clicked.connect(edited)
            return box
        spin = _Whole(param) if param.kind is int else _Real(param)
        spin.setMinimumWidth(70)
        spin.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        spin.valueChanged.connect(edited)
        return spin


class _Whole(QSpinBox):
    def __init__(self, param: Param) -> None:
        super().__init__()
        automatic = param.default is None
        self.setRange(int(param.low or 0) - automatic, int(param.high or LARGEST_WHOLE))
        self.setSpecialValueText(param.titled(None) if automatic else "")

    def focusInEvent(self, event: Any) -> None:
        super().focusInEvent(event)
        # After the click that brought the focus, so that typing replaces "Automatic".
        QTimer.singleShot(0, self, self.selectAll)


class _Real(QDoubleSpinBox):
    def __init__(self, param: Param) -> None:
        super().__init__(decimals=8)
        low = param.low or 0
        high = param.high or 1e6
        self.setRange(low, high)
        self.setSingleStep(0.005 if high - low < 0.25 else 0.05 if high - low <= 1 else 0.5)

    def textFromValue(self, value: float) -> str:
        return self.locale().toString(value, "g", 6)
