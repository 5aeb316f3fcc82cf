"""Each kind of export, as one recipe that the window and the command line both follow."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from pathlib import Path

from separatrix.errors import DataError
from separatrix.files import pages, spreadsheets
from separatrix.files.disk import write_bytes
from separatrix.files.scenes import Document, save_scene
from separatrix.progress import Progress
from separatrix.readings.verdict import judge
from separatrix.run import Run
from separatrix_app.drawing.look import LIGHT, Look
from separatrix_app.export.animation import capture, encode
from separatrix_app.export.pictures import Drawing, png
from separatrix_app.export.twin import SLICE, settle, twin

Finish = Callable[[Progress], None]


@dataclass(frozen=True)
class Request:
    path: Path
    document: Document
    look: Look
    subject: str = "canvas"  # of a picture; for a table, "steps" asks for the steps
    runs: Sequence[Run] = ()  # of the scene and its pins, as far as they are trained


def prepare(request: Request) -> Generator[float, None, Finish]:
    """Do the drawing, which needs Qt, in slices. Return the rest, which does not."""
    path, document, suffix = request.path, request.document, request.path.suffix.lower()
    if suffix == ".separatrix":
        return lambda progress: save_scene(path, document, progress)
    with twin(
        document, Look(LIGHT) if suffix == ".html" else request.look, request.runs
    ) as session:
        yield from settle(session)
        run = session.timeline.run
        if run is None:
            raise DataError(session.timeline.refusal)
        if document.view.layers.get("separability") or request.subject == "explanation":
            while session.verdicts.current(patience=SLICE) is None:
                session.verdicts.wait(SLICE)
                yield 0.0
        if suffix == ".csv" and request.subject == "steps":
            return lambda progress: spreadsheets.write_steps(path, run, progress)
        if suffix == ".csv":
            return lambda progress: spreadsheets.write_points(path, run.frame, progress)
        if suffix == ".gif":
            frames = yield from capture(session)
            return lambda progress: write_bytes(path, encode(frames))
        drawing = Drawing(session, "canvas" if suffix == ".html" else request.subject)
        yield from drawing.work_ahead()
        if suffix in (".svg", ".pdf"):
            content = drawing.svg() if suffix == ".svg" else drawing.pdf()
            return lambda progress: write_bytes(path, content)
        bitmap = drawing.bitmap()
        if suffix == ".png":
            return lambda progress: write_bytes(path, png(bitmap))

        def write_solution(progress: Progress) -> None:
            figure = pages.embedded(png(bitmap), "image/png")
            write_bytes(path, pages.worked_solution(run, judge(run.setup), figure).encode())

        return write_solution


def export_now(request: Request) -> None:
    work = prepare(request)
    try:
        while True:
            next(work)
    except StopIteration as done:
        done.value(lambda share: None)
