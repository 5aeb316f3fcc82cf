"""Running a lesson in the window, and presenting."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu

from separatrix.edits import EditHistory
from separatrix.errors import SeparatrixError
from separatrix.files.scenes import Document
from separatrix.notation import listing
from separatrix.run import END, Run
from separatrix.teaching.facts import Situation, holds
from separatrix.teaching.lessons import USUAL_SUCCESS, Lesson, bundled_lessons, read_lesson
from separatrix_app.actions import COMMANDS, bind_keys
from separatrix_app.canvas.layers import LAYERS
from separatrix_app.canvas.tools import TOOLS
from separatrix_app.classroom.lesson_panel import LessonPanel
from separatrix_app.controls import caption, tell
from separatrix_app.documents.choosers import choose_to_open
from separatrix_app.views import VIEWS

if TYPE_CHECKING:
    from separatrix_app.window import MainWindow

LESSON_WIDTH = 340
# Presenting enlarges everything by this much on a screen 768 pixels high, and in step on others.
PRESENTER_ZOOM = 1.4


class Classroom(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._session = window, window.session
        self.lesson: Lesson | None = None
        self.index, self.done = 0, False
        self._judged_gesture: object = None
        self.panel: LessonPanel | None = None
        self.is_presenting = self._views_instead = False
        self._own: tuple[Document, EditHistory] | None = None
        self._window_state = Qt.WindowState.WindowNoState
        self._escape = QShortcut(QKeySequence("Esc"), window, self.toggle_presenting, enabled=False)
        self._session.changed.connect(self._follow)

    @property
    def own_document(self) -> Document:
        """The user's scene, which waits while a lesson has the canvas."""
        return self._own[0] if self._own else self._session.document

    def list_lessons(self, menu: QMenu) -> None:
        first = menu.actions()[0]
        for number, lesson in enumerate(bundled_lessons().values(), start=1):
            action = QAction(caption(f"{number}.  {lesson.title}"), menu)
            action.triggered.connect(lambda _=False, lesson=lesson: self.begin(lesson))
            menu.insertAction(first, action)

    def choose_lesson_file(self) -> None:
        choose_to_open(self._window, "Open a lesson", ["Lessons (*.toml)"], self.open_lesson_file)

    def open_lesson_file(self, path: Path) -> None:
        try:
            self.begin(read_lesson(path))
        except SeparatrixError as error:
            tell(self._window, str(error))

    def begin(self, lesson: Lesson, index: int = 0) -> None:
        lesson.check_names(LAYERS, VIEWS, TOOLS)
        window, session = self._window, self._session
        if self.panel is None:
            self.panel = LessonPanel(session, self.turn, self.answer, self.leave)
            window.side.addWidget(self.panel)
        if self._own is None:
            session.end_gesture()
            self._own = session.document, session.history
        page, lessons = lesson.pages[index], list(bundled_lessons().values())
        last = index == len(lesson.pages) - 1
        next_text = "Next" if not last else "Next lesson" if lesson in lessons[:-1] else "Finish"
        self.lesson, self.index, self.done = lesson, index, True  # not watching while it loads
        self.panel.show_page(lesson, index, bool(index) or lesson in lessons[1:], next_text)
        session.open(page.document())
        window.commands[page.tool].trigger()
        self.done = self._views_instead = False
        self._arrange()
        self._follow()

    def turn(self, pages: int) -> None:
        """Past either end of a bundled lesson lies its neighbour."""
        lesson, lessons = self.lesson, list(bundled_lessons().values())
        if lesson is None:
            return
        place = lessons.index(lesson) + pages if lesson in lessons else -1
        if 0 <= self.index + pages < len(lesson.pages):
            self.begin(lesson, self.index + pages)
        elif 0 <= place < len(lessons):
            self.begin(lessons[place], 0 if pages > 0 else len(lessons[place].pages) - 1)
        elif pages > 0 and not self.is_presenting:
            self.leave()

    def answer(self) -> None:
        if self.lesson is None:
            return
        solved = self.lesson.pages[self.index].answered()
        self._session.edit("Show me", solved.scene, END if solved.step is None else solved.step)
        self._session.show_view(solved.view)

    def leave(self) -> None:
        if self._own is None:
            return
        own, self.lesson = self._own, None
        self._session.open(*own)
        self._own = None
        self._window.commands["point"].trigger()
        self._arrange()

    def toggle_presenting(self) -> None:
        window, session = self._window, self._session
        self.is_presenting = on = not self.is_presenting
        window.commands["present"].setChecked(on)
        self._escape.setEnabled(on)
        if on:
            self._window_state = window.windowState()
        screen = window.screen().size()
        zoom = PRESENTER_ZOOM * max(min(screen.height() / 768, screen.width() / 1024), 0.8)
        session.set_look(replace(session.look, zoom=round(zoom, 2) if on else 1.0))
        window.setWindowState(Qt.WindowState.WindowFullScreen if on else self._window_state)
        self._views_instead = False
        self._arrange()

    def toggle_views(self) -> None:
        """A projector has no room for the text, the canvas and the views at once."""
        self._views_instead = not self._views_instead
        self._arrange()

    def _arrange(self) -> None:
        window, lesson = self._window, self.lesson
        views = lesson.pages[self.index].views if lesson else None
        swapped = self.is_presenting and self._views_instead and views != []
        window.docks.restrict(() if self.is_presenting and not swapped else views)
        for part in (window.menuBar(), window.toolbar):
            part.setVisible(not self.is_presenting)
        window.side.setCurrentIndex(lesson is not None)
        window.side_dock.setVisible(not self.is_presenting or (lesson is not None and not swapped))
        if lesson:
            width = round(
                min(
                    LESSON_WIDTH * self._session.look.zoom,
                    window.width() * (0.37 if self.is_presenting else 0.27),
                )
            )
            window.resizeDocks([window.side_dock], [width], Qt.Orientation.Horizontal)
        clicker = self.is_presenting and lesson is not None
        bind_keys(window.commands, clicker)
        window.status_line.reminder = _reminder(views or [], swapped) if clicker else ""
        window.status_line.refresh()
        window.canvas.setFocus()

    def _follow(self) -> None:
        if self.lesson is None or self.panel is None:
            return
        self.panel.refresh()
        session, task = self._session, self.lesson.pages[self.index].task
        unsettled = session.timeline.catching_up or session.timeline.pins_busy
        # A drag can go past the answer, so it is judged for as long as it lasts.
        still_dragging = session.in_gesture and session.gesture is self._judged_gesture
        if (self.done and not still_dragging) or not task or not session.frame or unsettled:
            return
        pinned = [run.frame for _, run in session.timeline.pinned if isinstance(run, Run)]
        situation = Situation(session.frame, session.view, pinned)
        was_done, self._judged_gesture = self.done, session.gesture
        self.done = all(holds(condition, situation) for condition in task.done_when)
        if was_done and not self.done:
            self.panel.show_done("")
        if self.done:
            # Done another way, the page's own words about the result might not be true.
            as_told = all(holds(claim, situation) for claim in task.claims)
            self.panel.show_done(task.success if as_told else USUAL_SUCCESS)


def _reminder(views: list[str], swapped: bool) -> str:
    """While a lesson is presented, the arrow keys turn its pages."""
    names = listing(VIEWS[name].title for name in views)
    swap = "V brings the text back." if swapped else f"V shows {names}."
    return f"The {COMMANDS['step'].clicker_keys} key takes a step.  {swap if views else ''}".strip()
