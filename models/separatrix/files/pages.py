"""A worked solution as one self-contained web page."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape

from separatrix.files.report import result_rows
from separatrix.frame import Frame
from separatrix.learners.dual_perceptron import DualPerceptron
from separatrix.notation import number, signed, subscript
from separatrix.readings.verdict import Verdict
from separatrix.run import Run
from separatrix.typesetting import line_html, typeset
from separatrix_resources import FOLDER

MOST_POINTS, MOST_COLUMNS, MOST_GRAM = 60, 12, 12
FIRST_STEPS, LAST_STEPS = 50, 10


def page(title: str, body: str) -> str:
    style = (FOLDER / "page.css").read_text(encoding="utf-8")
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        f"<title>{escape(title)}</title><style>\n{style}</style></head>\n"
        f"<body><h1>{escape(title)}</h1>\n{body}\n</body></html>\n"
    )


def embedded(content: bytes, media_type: str) -> str:
    source = f"data:{media_type};base64,{b64encode(content).decode()}"
    return f'<img alt="The points and the boundary" src="{source}">'


def worked_solution(run: Run, verdict: Verdict, figure: str, title: str = "") -> str:
    """`figure` is HTML. Everything that comes from the data is escaped here."""
    frame = run.frame
    result = [*result_rows(frame, verdict), *(("Note", note) for note in frame.notes)]
    rows = "".join(
        f"<tr><th>{escape(name)}</th><td>{line_html(text)}</td></tr>" for name, text in result
    )
    return page(
        title or f"Worked solution: {run.scene.method.learner.title}",
        f"<h2>Data</h2>{data_table(frame)}{_gram_table(frame)}\n<h2>Steps</h2>{_steps(run)}\n"
        f'<h2>Result</h2>{figure}<table class="result">{rows}</table>',
    )


def data_table(frame: Frame) -> str:
    dataset, problem = frame.dataset, frame.setup.problem
    targets = {name: signed(t) for name, t in zip(problem.class_names, (-1, 1), strict=False)}
    # Classes that are called −1 and 1 need no column beside their targets.
    named = problem.class_names != ("-1", "1")
    rows = []
    for row in range(min(len(dataset), MOST_POINTS)):
        name = dataset.class_names[dataset.labels[row]]
        rows.append(
            [
                f"{row + 1}{' (held out)' if dataset.held_out[row] else ''}",
                *(number(value, 12) for value in dataset.points[row, :MOST_COLUMNS].tolist()),
                *[name] * named,
                *[targets.get(name, "")] * problem.is_binary,
            ]
        )
    header = [
        "Point",
        *dataset.feature_names[:MOST_COLUMNS],
        *["Class"] * named,
        *["t"] * problem.is_binary,
    ]
    table = _table(header, rows)
    if len(dataset) > MOST_POINTS or dataset.dimension > MOST_COLUMNS:
        table += _abridged(
            f"{len(rows)} of {len(dataset):,} points and {min(dataset.dimension, MOST_COLUMNS)} of "
            f"{dataset.dimension:,} features are listed"
        )
    return table


def _gram_table(frame: Frame) -> str:
    problem = frame.setup.problem
    if not isinstance(frame.learner, DualPerceptron) or len(problem) > MOST_GRAM:
        return ""
    names = [f"x{subscript(problem.dataset_row(point) + 1)}" for point in range(len(problem))]
    rows = (
        [name, *map(number, row)]
        for name, row in zip(names, frame.learner.gram(slice(None)).tolist(), strict=True)
    )
    return f"<h2>Gram matrix</h2>{_table(['G', *names], rows)}"


def _steps(run: Run) -> str:
    every = range(run.steps + 1)
    shown = sorted({*every[: FIRST_STEPS + 1], *every[-LAST_STEPS:]})
    parts, formula = [], ""
    for before, step in zip([-1, *shown], shown, strict=False):
        if step > before + 1:
            parts.append(_abridged(f"steps {before + 1:,} to {step - 1:,} are left out"))
        if step == 0 and run.setup.learner.stages and run.steps:
            continue
        told = run[step].explanation
        rule = "" if told.formula == formula else f"<p>{typeset(told.formula)}</p>"
        formula, lines = told.formula, "<br>".join(map(line_html, told.lines))
        parts.append(
            f"<section><h3>Step {step:,}: {escape(told.title)}</h3>{rule}<p>{lines}</p></section>\n"
        )
    return "".join(parts)


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def cells(tag: str, texts: Sequence[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts) + "</tr>"

    return f"<table>{cells('th', header)}{''.join(cells('td', row) for row in rows)}</table>"


def _abridged(what: str) -> str:
    return f"<p><em>Abridged: {what}.</em></p>"
