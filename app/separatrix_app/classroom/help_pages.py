"""Help: the keys and the mouse, the notation, and the credits."""

from collections.abc import Iterable
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QTextBrowser, QVBoxLayout, QWidget

from separatrix.files.bundled import BUNDLED
from separatrix.typesetting import line_html
from separatrix_app.actions import COMMANDS, key_names
from separatrix_app.controls import described

MOUSE = (
    ("Click", "Place a point of the current class. On a perceptron's mistake: learn from it next."),
    ("Right-click", "Place a point of the other class."),
    ("Drag", "Move a point, the boundary, the tip of w or the projection's knob; elsewhere, pan."),
    ("Shift+drag", "Pan, with any tool. So does the middle button."),
    ("Wheel", "Zoom."),
    ("1 to 9", "Choose the current class."),
    ("Ctrl+arrows", "Move a pointer on the canvas."),
    ("Enter", "Use the tool at the pointer; with Shift, for the other class."),
    ("Shift+arrows", "Pan."),
    ("Up, Down", "In the Projection view: turn the axis; with Shift, move the threshold."),
)
GLOSSARY = (
    (
        "x",
        "A point. On the axes, x₁ and x₂ are its features; beside points, x₃ is the third point.",
    ),
    ("t", "A point's label with two classes: −1 for the first class, +1 for the second."),
    ("φ(x)", "The features that the classifier is linear in. With the linear basis, x itself."),
    ("w", "The weight vector. It stands at right angles to the boundary and points to +1."),
    ("b", "The bias; Bishop writes w₀. The boundary lies −b / ‖w‖ from the origin."),
    ("y(x)", "The score w·φ(x) + b. The prediction is +1 where y ≥ 0."),
    ("x̃, w̃", "(1, x) and (b, w): the bias absorbed into one more dimension."),
    ("mistake", "For the perceptron, a point with t·y ≤ 0. A +1 point on the boundary is one."),
    ("η", "The rate: the size of an update."),
    ("α", "A point's dual weight. For the perceptron, η times the updates that it caused."),
    ("G, k", "The Gram matrix of inner products, and the kernel that gives them."),
    ("R, γ", "The length of the longest x̃, and the best margin of a unit w̃."),
    ("margin", "The least signed distance t·y / ‖w‖ of any point."),
    ("m₋, m₊", "The means of the two classes."),
    ("S_W, S_B", "The scatter within the classes, and between their means."),
    ("J(w)", "Fisher's criterion wᵀS_B w / wᵀS_W w: between over within."),
    ("K, N", "The numbers of classes and of points."),
    ("π, Σ", "A class's prior probability and its covariance."),
    ("σ", "The logistic function 1 / (1 + exp(−y)); also a Gaussian kernel's width."),
    ("C", "The price of errors against long weights. With inf, errors alone count."),
    ("undecided", "A place where the vote is tied. It is hatched, and counts as an error."),
)


def show_shortcuts(window: QWidget) -> None:
    keys = [(" or ".join(key_names(name)), c.tip) for name, c in COMMANDS.items() if c.keys]
    _show(window, "Keys and mouse", _table([*MOUSE, *keys]))


def show_glossary(window: QWidget) -> None:
    _show(window, "Notation", _table(GLOSSARY))


def show_about(window: QWidget) -> None:
    from importlib.metadata import version

    credits = [
        *BUNDLED.values(),
        ("Inter", "The typeface, by Rasmus Andersson. SIL Open Font License."),
    ]
    heading = f"<h2>Separatrix {escape(version('separatrix'))}</h2>"
    _show(
        window,
        "About",
        f"{heading}<p>A simulator of linear classifiers. MIT licence.</p>{_table(credits)}",
        300,
    )


def _table(rows: Iterable[tuple[str, str]]) -> str:
    row = "<tr><td style='white-space:nowrap'><b>{}</b></td><td>{}</td></tr>"
    cells = (row.format(line_html(term), line_html(text)) for term, text in rows)
    return f"<table cellpadding='4'>{''.join(cells)}</table>"


def _show(window: QWidget, title: str, html: str, height: int = 600) -> None:
    dialog = QDialog(window)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.resize(700, height)
    page = described(QTextBrowser(), title, "Esc closes this page.")
    page.setHtml(html)
    QVBoxLayout(dialog).addWidget(page)
    dialog.show()
