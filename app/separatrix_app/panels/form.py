"""The chosen classifier's settings, built from its declaration."""

from collections.abc import Collection
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QToolButton, QWidget

from separatrix.errors import SeparatrixError
from separatrix.parameters import Parameter
from separatrix_app.controls import described, label
from separatrix_app.panels.fields import Field, make_field
from separatrix_app.session import Session


class SettingsForm(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.only: Collection[str] | None = None  # a lesson shows just some
        self.fields: dict[str, Field] = {}
        self._built_for: type | None = None
        self._shown: object = None
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setVerticalSpacing(5)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.more = described(QToolButton(), "More settings", "Show or hide the rarer settings.")
        self.more.setCheckable(True)
        self.more.setProperty("role", "fold")
        self.more.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.more.toggled.connect(self.refresh)
        self.problem = label(role="bad", wrap=True)

    def refresh(self) -> None:
        method = self.session.scene.method
        classes = len(self.session.dataset.classes)
        if self._shown == (shown := (method, classes, self.more.isChecked(), self.only)):
            return
        self._shown = shown
        if method.learner is not self._built_for:
            self._build()
        self._form.setRowVisible(self.problem, False)
        self._form.setRowVisible(self.more, self.only is None)
        self.more.setText("Fewer settings" if self.more.isChecked() else "More settings…")
        for parameter in method.learner.all_parameters():
            wanted = self.more.isChecked() or not parameter.rare or parameter.name in method.changed
            if self.only is not None:
                wanted = parameter.name in self.only
            relevant = parameter.matters(method.settings, classes)
            field = self.fields[parameter.name]
            self._form.setRowVisible(field.widget, wanted and relevant)
            field.display(method.settings[parameter.name])

    def _build(self) -> None:
        self._built_for = self.session.scene.method.learner
        while self._form.rowCount():
            row = self._form.takeRow(0)
            for item in (row.labelItem, row.fieldItem):
                if item and (widget := item.widget()) and widget not in (self.more, self.problem):
                    widget.blockSignals(True)
                    widget.hide()
                    widget.setObjectName("")
                    widget.deleteLater()
        self.fields = {}
        for parameter in sorted(
            self.session.scene.method.learner.all_parameters(), key=lambda p: p.rare
        ):
            field = self.fields[parameter.name] = make_field(
                parameter, partial(self._commit, parameter)
            )
            self._form.addRow(parameter.label, field.widget)
        self._form.addRow(self.problem)
        self._form.addRow(self.more)

    def _commit(self, parameter: Parameter, value: Any) -> None:
        session, problem = self.session, ""
        try:
            method = session.scene.method.with_settings(**{parameter.name: value})
            start = method.settings.get("start")
            if parameter.name == "start" and isinstance(start, tuple) and session.frame:
                session.frame.learner.check_start(start)
            if method.settings != session.scene.method.settings:
                session.edit_settings(f"Change {parameter.label}", **{parameter.name: value})
        except SeparatrixError as error:
            problem = str(error)
        self._shown = None
        self.refresh()
        self.problem.setText(problem)
        self._form.setRowVisible(self.problem, bool(problem))
