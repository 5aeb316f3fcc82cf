"""The left panel: the classifier, its settings, and what the canvas shows."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QMenu, QScrollArea, QVBoxLayout, QWidget

from separatrix.learners import LEARNERS
from separatrix.scene import MOST_PINNED
from separatrix_app.canvas.layers import LAYERS, chosen_layers
from separatrix_app.controls import button, described, label
from separatrix_app.panels.classifier_box import classifier_box
from separatrix_app.panels.form import SettingsForm
from separatrix_app.panels.plane_chooser import PlaneChooser
from separatrix_app.session import Session


def scrolling(page: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(page)
    return area


class SidePanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.classifier = classifier_box(session)
        self.form = SettingsForm(session)
        self.plane = PlaneChooser(session)
        self.compare = button(
            "Compare with", "Pin a classifier: its boundary stays on the canvas and refits live."
        )
        self.compare.setMenu(self._compare_menu())
        self._show = label("Show", "heading")
        layout = QVBoxLayout(self)
        layout.setContentsMargins(12, 10, 12, 6)
        layout.setSpacing(5)
        for part in (
            label("Classifier", "heading"),
            self.classifier,
            self.form,
            self.compare,
            self.plane,
        ):
            layout.addWidget(part)
        layout.addSpacing(6)
        layout.addWidget(self._show)
        self.ticks: dict[str, QCheckBox] = {}
        for layer in sorted(LAYERS.values(), key=lambda layer: layer.title):
            if layer.title:
                tick = self.ticks[layer.name] = described(
                    QCheckBox(layer.title), layer.title, layer.tip
                )
                tick.setFocusPolicy(Qt.FocusPolicy.TabFocus)
                tick.clicked.connect(partial(self._toggle, layer.name))
                layout.addWidget(tick)
                tick.hide()
        layout.addStretch()
        session.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        frame = self.session.frame
        self.form.refresh()
        self.plane.refresh()
        self.compare.setEnabled(len(self.session.scene.pinned) < MOST_PINNED)
        if self.session.timeline.loading:
            return  # the ticks would flicker
        self._show.setVisible(frame is not None)
        chosen = chosen_layers(frame, self.session.view) if frame else set()
        for name, tick in self.ticks.items():
            tick.setVisible(frame is not None and LAYERS[name].applies(frame))
            tick.setChecked(name in chosen)

    def _toggle(self, name: str, *_: bool) -> None:
        self.session.set_view(
            layers={**self.session.view.layers, name: self.ticks[name].isChecked()}
        )

    def _compare_menu(self) -> QMenu:
        menu = QMenu(self)
        menu.addAction("This classifier, as it is set now", partial(self.pin, None))
        menu.addSeparator()
        for name, learner in LEARNERS.items():
            menu.addAction(learner.title, partial(self.pin, name))
        return menu

    def pin(self, classifier: str | None) -> None:
        scene = self.session.scene
        method = scene.method if classifier is None else scene.method.with_classifier(classifier)
        if method not in scene.pinned:
            self.session.edit("Pin for comparison", replace(scene, pinned=(*scene.pinned, method)))
