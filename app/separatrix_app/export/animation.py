"""A training run as a GIF."""

import io
from collections.abc import Generator
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from separatrix.run import END
from separatrix_app.export.pictures import Drawing
from separatrix_app.export.twin import settle
from separatrix_app.session import Session

if TYPE_CHECKING:
    from PIL.Image import Image

WIDTH, MOST_FRAMES = 960, 100
TOTAL_MS, FRAME_MS, LAST_FRAME_MS = 12_000, (80, 700), 2500


def frame_steps(last: int) -> list[int]:
    """Every step of a short run; of a long one, a selection that is densest at the start."""
    if last < MOST_FRAMES:
        return list(range(last + 1))
    return np.unique(np.geomspace(1, last + 1, MOST_FRAMES).round().astype(int) - 1).tolist()  # type: ignore[no-any-return]


def capture(session: Session) -> Generator[float, None, list["Image"]]:
    """Draw the frames, yielding the share done between them."""
    from PIL import Image

    timeline, drawing = session.timeline, Drawing(session, with_step=True)

    picture = partial(drawing.bitmap, WIDTH)
    timeline.wanted = END
    yield from settle(session)
    steps = frame_steps(timeline.run.steps if timeline.run else 0)
    # One palette, from the end and the middle, serves every frame: far quicker, and no flicker.
    last = picture()
    samples = Image.new("RGB", (WIDTH, 2 * last.height))
    samples.paste(last)
    timeline.wanted = steps[len(steps) // 2]
    yield from settle(session)
    samples.paste(picture(), (0, samples.height // 2))
    palette = _palette(samples)
    frames = []
    for done, step in enumerate(steps):
        timeline.wanted = step
        yield from settle(session, done / len(steps))
        frames.append(picture().quantize(palette=palette, dither=Image.Dither.NONE))
    return frames


def _palette(samples: "Image") -> "Image":
    """The commonest colours exactly, so that tints keep their hue; the rest as well as fit."""
    from PIL import Image

    common = sorted(samples.getcolors(samples.width * samples.height) or [], reverse=True)[:48]
    palette = samples.quantize(200, Image.Quantize.MAXCOVERAGE)
    exact = np.ravel([colour for _, colour in common]).tolist()
    palette.putpalette(exact + (palette.getpalette() or []))
    return palette


def encode(frames: list["Image"]) -> bytes:
    each = int(np.clip(TOTAL_MS / len(frames), *FRAME_MS))
    content = io.BytesIO()
    durations = [each] * (len(frames) - 1) + [LAST_FRAME_MS]
    frames[0].save(
        content,
        "GIF",
        save_all=True,
        append_images=frames[1:],
        duration=durations,
        loop=0,
        optimize=False,
    )
    return content.getvalue()
