"""File dialogs that start where the user last was."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from separatrix_app import preferences
from separatrix_app.controls import ask


def choose_to_open(
    window: QWidget, title: str, filters: list[str], then: Callable[[Path], object]
) -> None:
    dialog = _dialog(window, title, [*filters, "All files (*)"], then)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def choose_to_save(
    window: QWidget, title: str, suggestion: Path, then: Callable[[Path], object]
) -> None:
    """The name chosen always ends as the suggestion does."""
    suffix = suggestion.suffix

    def chosen(path: Path) -> None:
        named = path if path.suffix.lower() == suffix else path.with_name(path.name + suffix)
        if named != path and named.exists():
            confirm_replacing(window, named, lambda: then(named))
        else:
            then(named)

    dialog = _dialog(window, title, [f"{suffix[1:].upper()} files (*{suffix})"], chosen)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(str(suggestion))
    dialog.open()


def confirm_replacing(window: QWidget, path: Path, then: Callable[[], object]) -> None:
    """For a file that the save dialog did not ask about."""
    ask(window, f"{path.name} already exists. Replace it?", {"Replace": then, "Cancel": None})


def _dialog(
    window: QWidget, title: str, filters: list[str], then: Callable[[Path], object]
) -> QFileDialog:
    dialog = QFileDialog(window, title, str(preferences.store().value("folder", Path.cwd())))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setNameFilters(filters)

    def accepted() -> None:
        path = Path(dialog.selectedFiles()[0])
        preferences.store().setValue("folder", str(path.parent))
        then(path)

    dialog.accepted.connect(accepted)
    return dialog
