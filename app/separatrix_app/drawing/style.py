"""A look applied to Qt's own widgets."""

from dataclasses import asdict
from functools import cache
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QImage, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication, QWidget

from separatrix_app.drawing.look import TEXT_SIZE, Look, Theme, font_family
from separatrix_resources import FOLDER

ICONS = FOLDER / "icons"


def apply_look(widget: QWidget, look: Look) -> None:
    QApplication.setPalette(_palette(look.theme))
    template = Template((FOLDER / "widgets.qss").read_text(encoding="utf-8"))
    sizes = {"text": TEXT_SIZE, "small": 12, "large": 18}
    fonts = {name: f"{round(size * look.zoom)}px" for name, size in sizes.items()}
    fonts["prose"] = f"{max(15, round(TEXT_SIZE * look.zoom))}px"
    sheet = template.substitute(
        asdict(look.theme) | fonts, icons=ICONS.as_posix(), family=font_family()
    )

    widget.setStyleSheet(sheet)


@cache
def icon(name: str, colour: str) -> QIcon:
    drawing = (ICONS / f"{name}.svg").read_bytes().replace(b"#000", colour.encode())
    image = QImage(80, 80, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(drawing).render(painter)
    made = QIcon(QPixmap.fromImage(image))
    with QPainter(image) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
        painter.fillRect(image.rect(), QColor(0, 0, 0, 70))
    made.addPixmap(QPixmap.fromImage(image), QIcon.Mode.Disabled)
    return made


def _palette(theme: Theme) -> QPalette:
    palette, role = QPalette(QColor(theme.window)), QPalette.ColorRole
    for colour, roles in (
        (theme.paper, (role.Base, role.ToolTipBase)),
        (theme.window, (role.Window, role.AlternateBase, role.Button)),
        (theme.ink, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (theme.muted, (role.PlaceholderText,)),
        (theme.accent, (role.Highlight, role.Link, role.Accent)),
        ("#ffffff", (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.muted))
    return palette
