"""An exercise as two printable pages: the problem, and its worked solution."""

from pathlib import Path

import numpy as np

from separatrix.errors import FileError
from separatrix.files import pages
from separatrix.files.disk import write_bytes
from separatrix.geometry.polygons import segment
from separatrix.notation import number, subscript
from separatrix.readings.verdict import judge
from separatrix.run import Run
from separatrix.teaching.exercises import KINDS, make_exercise
from separatrix.typesetting import line_html

REACH, UNIT = 6, 32
PURPLE = "#6b35c4"


def solution_path(problem: Path) -> Path:
    return problem.with_stem(f"{problem.stem}-solution")


def write_exercise(kind: str, seed: int, path: Path) -> tuple[Path, Path]:
    if path.suffix.lower() not in (".html", ".htm"):
        raise FileError(f"An exercise is a web page, so {path.name} must end in .html.")
    run = make_exercise(kind, seed)
    title = f"{run.scene.method.learner.title}, exercise {seed}"
    questions = "".join(f"<li>{line_html(question)}</li>" for question in KINDS[kind].questions)
    problem = pages.page(
        title,
        "<p>The score is y(x) = w·x + b, and the prediction is +1 where y ≥ 0.</p>"
        f"{pages.data_table(run.frame)}<ol>{questions}</ol>{_graph_paper(run, solved=False)}",
    )
    solution = pages.worked_solution(
        run, judge(run.setup), _graph_paper(run, solved=True), f"Solution: {title}"
    )
    write_bytes(path, problem.encode())
    write_bytes(solution_path(path), solution.encode())
    return path, solution_path(path)


def _graph_paper(run: Run, solved: bool) -> str:
    """Written by hand, not by Qt, so that its bytes are the same on every machine."""

    def at(x: float, y: float) -> str:
        return f"{x * UNIT + 0.0:.1f} {0.0 - y * UNIT:.1f}"

    def text(x: float, y: float, content: str, colour: str = "#555") -> str:
        return f'<text transform="translate({at(x, y)})" fill="{colour}">{content}</text>'

    parts = []
    for tick in range(-REACH, REACH + 1):
        lines = f"M{at(tick, -REACH)}L{at(tick, REACH)}M{at(-REACH, tick)}L{at(REACH, tick)}"
        parts.append(f'<path d="{lines}" stroke="{"#ddd" if tick else "#777"}"/>')
        parts += [
            text(tick, -REACH - 0.55, number(tick)),
            text(-REACH - 0.45, tick - 0.13, number(tick)),
        ]
    row = run.frame.coefficients
    if (
        solved
        and row is not None
        and (ends := segment(row[0], (-REACH, REACH, -REACH, REACH))) is not None
    ):
        tail, normal = 0.7 * ends[0] + 0.3 * ends[1], row[0, :2] / np.hypot(*row[0, :2])
        tip, across = tail + 1.3 * normal, 0.15 * np.array([-normal[1], normal[0]])
        shaft = f"M{at(*tail)}L{at(*tip)}"
        head = (
            f"M{at(*(tip - 0.3 * normal + across))}L{at(*tip)}L{at(*(tip - 0.3 * normal - across))}"
        )
        parts.append(f'<path d="M{at(*ends[0])}L{at(*ends[1])}" stroke="#111" stroke-width="2"/>')
        parts.append(f'<path d="{shaft}{head}" stroke="{PURPLE}" stroke-width="2" fill="none"/>')
        parts.append(text(tip[0] + 0.35 * normal[0], tip[1] + 0.35 * normal[1] - 0.12, "w", PURPLE))
    for index, ((x, y), label) in enumerate(
        zip(run.points.tolist(), run.labels.tolist(), strict=True)
    ):
        shape = (
            'm0-8 7 13h-14z" fill="#d55e00'
            if label > 0
            else 'm-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0" fill="#0072b2'
        )
        parts += [
            f'<path d="M{at(x, y)}{shape}"/>',
            text(x + 0.42, y + 0.2, f"x{subscript(index + 1)}", "#111"),
        ]
    side = 2 * (REACH + 1) * UNIT
    return (
        f'<svg width="{side}" viewBox="{-side // 2} {-side // 2} {side} {side}" font-size="13" '
        f'text-anchor="middle" role="img" aria-label="The points">{"".join(parts)}</svg>'
    )
