"""An input for each kind of parameter."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from separatrix.files.tables.cells import read_number
from separatrix.parameters import Choice, Parameter, Start, Switch, show
from separatrix_app.controls import combo, described


class Field(NamedTuple):
    widget: QWidget
    display: Callable[[Any], None]


def make_field(parameter: Parameter, commit: Callable[[Any], None]) -> Field:
    """`commit` receives what the user chose or typed, unchecked."""
    if isinstance(parameter, Choice):
        field = _choice(parameter, commit)
    elif isinstance(parameter, Switch):
        box = QCheckBox()
        box.clicked.connect(commit)
        field = Field(box, box.setChecked)
    else:
        field = _typed(parameter, commit)
    described(field.widget, parameter.label, parameter.help).setObjectName(parameter.name)
    return field


def _choice(parameter: Choice, commit: Callable[[Any], None]) -> Field:
    box, values = combo(parameter.label, parameter.help), list(parameter.options)
    box.addItems(list(parameter.options.values()))
    box.activated.connect(lambda index: commit(values[index]))
    return Field(box, lambda value: box.setCurrentIndex(values.index(value)))


def _typed(parameter: Parameter, commit: Callable[[Any], None]) -> Field:
    line = QLineEdit()

    def finish() -> None:
        if line.isModified():
            line.setModified(False)
            text = line.text().strip()
            commit((text if isinstance(parameter, Start) else _decimal(text)) or parameter.default)

    def display(value: Any) -> None:
        if not line.isModified() and line.text() != show(value):
            line.setText(show(value))
            line.setCursorPosition(0)

    line.editingFinished.connect(finish)
    line.returnPressed.connect(line.clearFocus)  # so that Space and the number keys work again
    return Field(line, display)


def _decimal(text: str) -> str:
    value = read_number(text)
    return text if value is None else show(value)
