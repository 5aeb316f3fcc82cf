"""Points with their scores, and the table of steps, as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from separatrix.arrays import blocks
from separatrix.files.disk import replacing
from separatrix.frame import Frame
from separatrix.progress import Progress
from separatrix.readings.ledger import Entry
from separatrix.run import Run

Cells = Sequence[object]


def as_text(name: str) -> str:
    """Keep a spreadsheet from running a name as a formula. Plain numbers such as −1 stay."""
    plain_number = name[1:].replace(".", "", 1).isdecimal() and name[0] == "-"
    return f"'{name}" if name.lstrip()[:1] in tuple("=+-@") and not plain_number else name


def write_points(path: Path, frame: Frame, progress: Progress) -> None:
    dataset, classifier = frame.dataset, frame.classifier
    functions = frame.setup.function_names if classifier else ()
    scores = ["score"] if len(functions) == 1 else [f"score {name}" for name in functions]
    names = np.array([*map(as_text, dataset.class_names), "undecided"], object)

    def rows() -> Iterator[Cells]:
        for block in blocks(len(dataset), 8 * (dataset.dimension + len(scores))):
            progress(block.start / len(dataset))
            points = dataset.points[block]
            yield from zip(
                *points.T.tolist(),
                names[dataset.labels[block]],
                np.where(dataset.held_out[block], "held out", "training").tolist(),
                *(classifier.scores(points).tolist() if classifier else ()),
                names[frame.decisions[block]],
                strict=True,
            )

    _write(path, [*dataset.feature_names, "class", "set", *scores, "predicted"], rows())


def write_steps(path: Path, run: Run, progress: Progress) -> None:
    terms = [*(f"w {name}" for name in run.setup.feature_names), "b"]
    functions = run.setup.function_names
    weights = terms if len(functions) == 1 else [f"{t} ({f})" for f in functions for t in terms]
    weights = weights if run.weights is not None else []

    def rows() -> Iterator[Cells]:
        for frame in run:
            progress(frame.step / (run.steps + 1))
            step, point, coefficients, *figures, _ = Entry.of(frame)
            values = (
                [None] * len(weights) if coefficients is None else coefficients.ravel().tolist()
            )
            yield [step, None if point is None else point + 1, *values[: len(weights)], *figures]

    _write(path, ["step", "point", *weights, "loss", "training errors", "held-out errors"], rows())


def _write(path: Path, header: Sequence[str], rows: Iterable[Cells]) -> None:
    with replacing(path) as file:
        # The byte-order mark tells Excel that this is UTF-8.
        text = io.TextIOWrapper(file, encoding="utf-8-sig", newline="")
        try:
            writer = csv.writer(text)
            writer.writerow(map(as_text, header))
            writer.writerows(rows)
        finally:
            text.detach()
