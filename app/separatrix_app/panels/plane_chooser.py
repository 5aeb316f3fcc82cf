"""With more than two features: which plane the canvas shows."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from separatrix_app.controls import button, combo, label
from separatrix_app.session import Session

_PLANES = {"decision": "Decision plane", "fisher": "Fisher's plane", "columns": "Two columns"}


class PlaneChooser(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._names: tuple[str, ...] = ()
        self.kind = combo(
            "Plane",
            "The plane to draw on. The decision plane keeps every decision, if any plane can.",
        )
        self.kind.addItems(list(_PLANES.values()))
        self.columns = (
            combo("Across", "The column drawn across."),
            combo("Up", "The column drawn upwards."),
        )
        self.only_pair = button(
            "Train on these two only",
            "Drop the other features. Undo brings them back.",
            self._keep_pair,
        )
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 6, 0, 0)
        layout.setSpacing(5)
        for part in (label("Plane", "heading"), self.kind, *self.columns, self.only_pair):
            layout.addWidget(part)
        for box in (self.kind, *self.columns):
            box.activated.connect(self._choose)

    def refresh(self) -> None:
        names, view = self.session.dataset.feature_names, self.session.view
        self.setVisible(len(names) > 2)
        if len(names) <= 2:
            return
        self.kind.setCurrentIndex(list(_PLANES).index(view.plane))
        for box, column in zip(
            self.columns, self.session.plane.columns or view.columns, strict=True
        ):
            if names != self._names:
                box.clear()
                box.addItems(names)
            box.setCurrentIndex(column)
        self._names = names
        for part in (*self.columns, self.only_pair):
            part.setVisible(view.plane == "columns")

    def _choose(self) -> None:
        columns = tuple(max(box.currentIndex(), 0) for box in self.columns)
        if columns[0] == columns[1]:  # choosing the other axis's column swaps the two
            columns = self.session.view.columns[::-1]
        kind = list(_PLANES)[self.kind.currentIndex()]
        self.session.set_view(
            plane=kind, columns=columns, box=None, stretch=None, probe=None, angle=None
        )

    def _keep_pair(self) -> None:
        session = self.session
        session.replace_data(
            "Keep two features", session.dataset.with_features(session.plane.columns)
        )
