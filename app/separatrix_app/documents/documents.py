"""The user's own scene as a document: new, open, save, and the prompt before work is dropped."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np
from PySide6.QtCore import QMimeData, QObject
from PySide6.QtWidgets import QWidget

from separatrix.dataset import Dataset
from separatrix.files.scenes import SUFFIX, Document, open_scene, save_scene
from separatrix.files.tables.selection import Imported, with_test_points
from separatrix.files.tables.table import Table, read_table, read_text
from separatrix.progress import Progress
from separatrix.scene import Scene
from separatrix_app.classroom.classroom import Classroom
from separatrix_app.controls import ask, tell
from separatrix_app.documents.autosave import Autosave, Copy, orphans
from separatrix_app.documents.choosers import choose_to_open, choose_to_save
from separatrix_app.documents.import_dialog import ImportDialog, TableReader
from separatrix_app.documents.recent import remember
from separatrix_app.jobs import Job, with_progress
from separatrix_app.session import Session, opening_step

T = TypeVar("T")
# A scene of up to this many cells is saved before the next key press is read.
INSTANT_CELLS = 200_000
_TABLES = "*.csv *.tsv *.txt *.tab *.data *.dat *.dta *.arff *.xlsx *.xls *.ods"


class Documents(QObject):
    def __init__(self, window: QWidget, session: Session, classroom: Classroom) -> None:
        super().__init__(window)
        self._window, self._session, self._classroom = window, session, classroom
        self.path: Path | None = None
        self.sources: list[Path] = []  # the files that an export must not replace
        self.caller_keeps_work = False  # a Python caller gets the points back in `window.run`
        self.autosave = Autosave(self, lambda: (classroom.own_document, self.path))
        self.autosave.failed.connect(session.said)
        self._saved: Scene | None = session.scene
        self._checked: Scene | None = None
        self._closing = False
        self._saving: Job | None = None
        self._name = "Untitled"
        session.changed.connect(self._follow)
        session.replaced.connect(self._sample_loaded)
        self._follow()

    @property
    def modified(self) -> bool:
        return self._saved is None or not self._classroom.own_document.scene.matches(self._saved)

    def new(self) -> None:
        empty = Dataset.from_codes(np.empty((0, 2)), [], ("A", "B"))
        self._start_on(replace(self._session.scene, pinned=()).with_data(empty), None)

    def choose_and_open(self) -> None:
        choose_to_open(
            self._window, "Open", [f"Scenes and tables (*{SUFFIX} {_TABLES})"], self.open
        )

    def open(self, path: Path) -> None:
        """Nothing is asked, and nothing changes, until the file has been read."""
        path = path.absolute()
        if path.suffix.lower() == SUFFIX:
            self._read(
                partial(open_scene, path),
                lambda document: self._once_safe(lambda: self._adopt(document, path)),
            )
        elif path.suffix.lower() == ".toml":
            self._classroom.open_lesson_file(path)
        else:
            self._import(partial(read_table, path), path)

    def receive(self, content: QMimeData | None) -> None:
        """What was pasted or dropped: a file, or else the text of a table."""
        urls, text = (content.urls(), content.text()) if content else ([], "")
        if files := [url.toLocalFile() for url in urls if url.isLocalFile()]:
            self.open(Path(files[0]))
        else:
            self._import(lambda sheet, decimal, progress: read_text(text, decimal, progress), None)

    def choose_test_file(self) -> None:
        choose_to_open(self._window, "Test file", [f"Tables ({_TABLES})"], self.add_test_file)

    def add_test_file(self, path: Path) -> None:
        session, before = self._session, self._session.dataset

        def add(joined: tuple[Dataset, list[str]]) -> None:
            if session.dataset is not before:  # the points were edited while the file was read
                self.add_test_file(path)
                return
            dataset, notes = joined
            self.sources.append(path)
            session.edit_dataset("Add test points", dataset)
            if notes:
                tell(self._window, "\n".join(notes))

        self._read(lambda told: with_test_points(before, read_table(path, progress=told)), add)

    def save(self, then: Callable[[], object] | None = None) -> None:
        if self.path is None:
            self.save_as(then)
        else:
            self.save_to(self.path, then)

    def save_as(self, then: Callable[[], object] | None = None) -> None:
        name = self.path or (self.sources[0] if self.sources else Path("scene")).with_suffix(SUFFIX)
        choose_to_save(self._window, "Save the scene", name, lambda path: self.save_to(path, then))

    def save_to(self, path: Path, then: Callable[[], object] | None = None) -> None:
        self._finish_saving()
        document = self._classroom.own_document

        def saved(_: None) -> None:
            self.path, self._saved, self._checked = path, document.scene, None
            self.sources.append(path)
            self._name = path.name
            remember(path)
            self._follow()
            self._session.said.emit(f"Saved {path}")
            if then:
                self._once_safe(then)  # the scene may have been edited during a long save

        def refused(why: str) -> None:
            tell(self._window, f"{why} Nothing was lost; try another place.")

        job = self._saving = Job(
            self, lambda progress: save_scene(path, document, progress), saved, refused
        )
        if document.scene.dataset.points.size > INSTANT_CELLS:
            with_progress(job, self._window, "Saving…")
        else:
            job.wait()

    def offer_recovery(self) -> None:
        copy = next(orphans(), None)
        if copy is None:
            return

        def discard() -> None:
            copy.discard()
            self.offer_recovery()

        when = datetime.fromtimestamp(copy.path.stat().st_mtime).strftime("%H:%M on %Y-%m-%d")
        recover = partial(self._read, partial(open_scene, copy.path), partial(self._recover, copy))
        place = f" on {copy.origin.name}" if copy.origin else ""
        text = f"Separatrix closed unexpectedly, with unsaved work{place} from {when}."
        ask(self._window, text, {"Recover": recover, "Discard": discard, "Later": copy.lock.unlock})

    def may_close(self) -> bool:
        self._finish_saving()
        if self._closing or not self.modified or (self.caller_keeps_work and self.path is None):
            return True

        def close() -> None:
            self._closing = True
            self._window.close()

        self._once_safe(close)
        return False

    def shut_down(self) -> None:
        self.autosave.clear()

    def _recover(self, copy: Copy, document: Document) -> None:
        def recover() -> None:
            self._adopt(document, copy.origin)
            self._saved = self._checked = None
            self.autosave.adopt(copy)
            self._follow()

        self._once_safe(recover)

    def _read(self, work: Callable[[Progress], T], then: Callable[[T], object]) -> None:
        with_progress(Job(self, work, then, partial(tell, self._window)), self._window, "Reading…")

    def _import(self, reader: TableReader, path: Path | None) -> None:
        def accept(imported: Imported) -> None:
            self._start_on(self._session.scene.with_data(imported.dataset), path)

        def preview(table: Table) -> None:
            ImportDialog(
                self._window, path.name if path else "Pasted table", table, reader, accept
            ).open()

        self._read(lambda progress: reader(None, None, progress), preview)

    def _start_on(self, scene: Scene, path: Path | None) -> None:
        self._once_safe(lambda: self._adopt(Document(scene, opening_step(scene.method)), path))

    def _finish_saving(self) -> None:
        """A save belongs to the document that began it, so nothing may overtake it."""
        if self._saving and self._saving.is_running:
            self._saving.wait()

    def _once_safe(self, then: Callable[[], object]) -> None:
        self._finish_saving()
        if not self.modified:
            then()
            return
        name = self.path.name if self.path else "your scene"
        answers = {"Save": lambda: self.save(then), "Discard": then, "Cancel": None}
        ask(self._window, f"Save the changes to {name}?", answers)

    def _adopt(self, document: Document, path: Path | None) -> None:
        self._classroom.leave()
        self.path = path if path and path.suffix.lower() == SUFFIX else None
        self.sources = [path] if path else []
        self._name = path.name if path else "Untitled"
        self._saved, self._checked = document.scene, None
        if path:
            remember(path)
        self._session.open(document)

    def _sample_loaded(self, before: Scene) -> None:
        """Going from one untouched sample to another is no work to be saved."""
        untouched = self._saved is not None and before.matches(self._saved)
        if untouched and self.path is None and self._classroom.lesson is None:
            self._name, self._saved, self._checked = "Untitled", self._session.scene, None
            self._follow()

    def _follow(self) -> None:
        scene = self._classroom.own_document.scene
        if scene is self._checked:
            return
        self._checked, modified = scene, self.modified
        self._window.setWindowTitle(f"{self._name.replace('[*]', '[*][*]')}[*] – Separatrix")
        self._window.setWindowModified(modified)
        if modified:
            self.autosave.schedule()
        else:
            self.autosave.clear()
