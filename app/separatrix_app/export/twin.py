"""An export's own session, which moves and waits without disturbing the window's."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from shiboken6 import delete

from separatrix.files.scenes import Document
from separatrix.run import Run
from separatrix_app.drawing.look import Look
from separatrix_app.jobs import stop_jobs
from separatrix_app.session import Session

SLICE = 0.025  # seconds of work between two turns of the window


@contextmanager
def twin(document: Document, look: Look, runs: Sequence[Run]) -> Iterator[Session]:
    """It shares the histories of these runs, so nothing is trained twice."""
    session = Session(document, Look(look.theme), runs=runs)
    try:
        yield session
    finally:
        session.stop()
        stop_jobs(session, 0)
        delete(session)


def settle(session: Session, share: float = 0.0) -> Iterator[float]:
    """Bring the session to its wanted step, a slice at a time."""
    yield share
    while session.timeline.busy:
        session.timeline.advance(SLICE, 2 * SLICE)
        yield share
