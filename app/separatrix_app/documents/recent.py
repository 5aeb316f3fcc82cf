"""The files that were last opened or saved."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu

from separatrix_app import preferences
from separatrix_app.controls import caption

MOST_RECENT = 8


def remember(path: Path) -> None:
    paths = list(dict.fromkeys([path.absolute(), *_recent()]))[:MOST_RECENT]
    preferences.store().setValue("recent", "\n".join(map(str, paths)))


def list_recent(menu: QMenu, open_file: Callable[[Path], None]) -> None:
    menu.clear()
    for path in _recent():
        menu.addAction(caption(f"{path.name}  –  {path.parent}"), partial(open_file, path))
    if menu.isEmpty():
        menu.addAction("No files yet").setEnabled(False)


def _recent() -> list[Path]:
    return [Path(line) for line in str(preferences.store().value("recent", "")).splitlines()]
