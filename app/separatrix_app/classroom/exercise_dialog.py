"""Making an exercise from the menu."""

import secrets
from pathlib import Path

from PySide6.QtWidgets import QSpinBox, QWidget

from separatrix.errors import SeparatrixError
from separatrix.learners import LEARNERS
from separatrix.teaching.exercises import KINDS
from separatrix.teaching.worksheets import solution_path, write_exercise
from separatrix_app.controls import combo, described, form_dialog, tell
from separatrix_app.documents.choosers import choose_to_save, confirm_replacing
from separatrix_app.session import Session


def ask_for_exercise(window: QWidget, session: Session) -> None:
    kind = combo("Method", "What the exercise practises.")
    kind.addItems([LEARNERS[name].title for name in KINDS])
    seed = described(
        QSpinBox(maximum=999_999, value=secrets.randbelow(1000)),
        "Seed",
        "A seed always gives the same problem.",
    )

    def choose_file() -> None:
        name, number = list(KINDS)[kind.currentIndex()], seed.value()

        def write(path: Path) -> None:
            try:
                problem, solution = write_exercise(name, number, path)
            except SeparatrixError as error:
                tell(window, str(error))
            else:
                session.said.emit(f"Wrote {problem} and {solution.name}")

        def confirm(path: Path) -> None:
            if solution_path(path).exists() and not path.exists():
                confirm_replacing(window, solution_path(path), lambda: write(path))
            else:
                write(path)

        choose_to_save(window, "Save the exercise", Path(f"{name}-{number}.html"), confirm)

    form_dialog(window, "Make an exercise", [kind, seed], choose_file)
