"""Exporting from the window: choosing what, then doing it with progress and a way to cancel."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QFormLayout, QHBoxLayout, QWidget

from separatrix.errors import SeparatrixError
from separatrix.files.disk import refuse_to_replace
from separatrix_app.controls import button, combo, tell
from separatrix_app.documents.choosers import choose_to_save
from separatrix_app.export.formats import Request, prepare
from separatrix_app.export.pictures import Drawing, subjects
from separatrix_app.jobs import Job, progress_dialog, with_progress
from separatrix_app.session import Session


class Kind(NamedTuple):
    title: str
    suffix: str
    name: str = ""  # for the file; empty for a picture, which is named after its subject


KINDS = (
    Kind("Picture for a slide (PNG)", ".png"),
    Kind("Vector picture (SVG)", ".svg"),
    Kind("Vector picture (PDF)", ".pdf"),
    Kind("The training run, animated (GIF)", ".gif", "training"),
    Kind("Worked solution (HTML)", ".html", "solution"),
    Kind("Points with scores and predictions (CSV)", ".csv", "predictions"),
    Kind("Table of steps (CSV)", ".csv", "steps"),
    Kind("A copy of this scene", ".separatrix", "copy"),
)


def copy_picture(session: Session, subject: str = "canvas") -> None:
    QApplication.clipboard().setImage(Drawing(session, subject).image())
    session.said.emit("The picture is on the clipboard.")


class ExportDialog(QDialog):
    def __init__(self, window: QWidget, session: Session, sources: Sequence[Path]) -> None:
        super().__init__(window)
        self.setWindowTitle("Export")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._window, self._session, self._sources = window, session, sources
        self.kind = combo("Export", "What to write.")
        self.subject = combo("Of", "What the picture shows.")
        self.kind.setMinimumWidth(320)
        self.kind.addItems([kind.title for kind in KINDS])
        for name, title in subjects(session).items():
            self.subject.addItem(title, name)
        self.copy = button("Copy", "Put the picture on the clipboard.", self._copy)
        self.save = button("Save…", "Choose a file, and write it.", self._choose_file)
        self.save.setDefault(True)
        buttons = QHBoxLayout()
        buttons.addStretch()
        for each in (self.copy, button("Cancel", "Export nothing.", self.reject), self.save):
            buttons.addWidget(each)
        form = QFormLayout(self)
        form.addRow("Export", self.kind)
        form.addRow("Of", self.subject)
        form.addRow(buttons)
        for part in (self.subject, self.copy):
            self.kind.currentIndexChanged.connect(
                lambda index, part=part: part.setEnabled(not KINDS[index].name)
            )

    def _copy(self) -> None:
        copy_picture(self._session, self.subject.currentData())
        self.accept()

    def _choose_file(self) -> None:
        kind = KINDS[self.kind.currentIndex()]
        subject = kind.name or self.subject.currentData()
        stem = self._sources[0].stem if self._sources else self._session.scene.method.classifier
        start = partial(Export, self._window, self._session, self._sources, subject)
        self.accept()
        choose_to_save(self._window, "Export", Path(f"{stem}-{subject}{kind.suffix}"), start)


class Export(QObject):
    """Follows a recipe: its drawing from a timer, and the rest on a thread."""

    def __init__(
        self, window: QWidget, session: Session, sources: Sequence[Path], subject: str, path: Path
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._path, self._sources = window, session, path, sources
        self._work = prepare(
            Request(path, session.document, session.look, subject, session.timeline.runs)
        )
        self._dialog = progress_dialog(window, "Drawing…")
        self._dialog.canceled.connect(self.stop)
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._advance)
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()
        self._work.close()
        self._dialog.deleteLater()
        self.deleteLater()

    def _advance(self) -> None:
        window, said = self._window, self._session.said
        try:
            refuse_to_replace(self._path, *self._sources)
            self._dialog.setValue(int(999 * next(self._work)))
        except StopIteration as drawn:
            self.stop()
            message = f"Wrote {self._path}"
            with_progress(
                Job(window, drawn.value, lambda _: said.emit(message), partial(tell, window)),
                window,
                "Writing…",
            )
        except SeparatrixError as error:
            self.stop()
            tell(window, str(error))
        except Exception:
            self.stop()
            raise
