"""The decision boundary, each voting member's own line, and the trail of earlier steps."""

from itertools import chain

from separatrix.frame import Frame
from separatrix.voting import REST
from separatrix_app.canvas.picture import Layer, Picture
from separatrix_app.drawing.lettering import Line
from separatrix_app.drawing.look import tint
from separatrix_app.drawing.sheet import DASHED

MOST_NAMED_MEMBERS, MOST_DRAWN_MEMBERS = 4, 66  # more lines than those of twelve classes are fog


def draw(picture: Picture, frame: Frame) -> None:
    sheet, ink, territory = picture.sheet, picture.theme.ink, picture.territory
    draw_trail(picture)
    if territory is None:
        return
    if frame.working_classifier and frame.working_classifier is not frame.classifier:
        working = picture.territory_of(frame.working_classifier, "working")
        sheet.stroke(working.boundaries, picture.theme.muted, 1.6, DASHED)
        picture.text.note(
            "top right",
            Line("in the pocket", key=picture.line_key(ink)),
            Line("current weights", key=picture.line_key(picture.theme.muted, DASHED)),
        )
    if territory.classifier.ballot and territory.function_count <= MOST_DRAWN_MEMBERS:
        _draw_members(picture, frame)
    sheet.stroke(territory.boundaries, ink, 2.4 if territory.function_count == 1 else 1.8)
    if territory.function_count == 1 and territory.lines is not None:
        for ends in territory.boundaries:
            picture.text.keep_clear(*ends)


def draw_trail(picture: Picture) -> None:
    for age, earlier in enumerate(reversed(picture.motion.trail)):
        # While training catches up with an edit, the newest is the one that was just drawn.
        role = f"trail {age}" if age or picture.classifier else "main"
        paths = picture.territory_of(earlier, role).boundaries
        picture.sheet.stroke(paths, tint(picture.theme.ink, 0.42 * 0.58**age))


def _draw_members(picture: Picture, frame: Frame) -> None:
    territory = picture.territory
    assert territory is not None and territory.classifier.ballot is not None
    duels, classes = territory.classifier.ballot.duels, territory.classifier.classes
    opacity = min(1.0, (6 / len(duels)) ** 0.6)
    levels = [territory.level(member) for member in range(len(duels))]
    voters = duels[0][0] != REST
    # A voter's line is dashed in the colours of its two classes.
    for side, dashes in ((1, (5, 5)), (0, (0.01, 4.99, 5, 0.01))) if voters else ((1, ()),):
        for index, label in enumerate(classes):
            own = (paths for paths, duel in zip(levels, duels, strict=True) if duel[side] == index)
            faded = tint(picture.colour(label), opacity)
            picture.sheet.stroke(chain(*own), faded, 1.4 * opacity + 0.3, dashes)
    for member, (paths, (_, positive)) in enumerate(zip(levels, duels, strict=True)):
        colour = picture.colour(classes[positive])
        if paths and len(duels) <= MOST_NAMED_MEMBERS:
            path = max(paths, key=len)
            picture.text.keep_clear(path[0], path[1])
            at = 0.85 * path[0] + 0.15 * path[1] if len(path) == 2 else path[len(path) // 2]
            picture.text.label(at, Line(frame.setup.function_names[member], colour, 11), gap=3)


LAYER = Layer("boundary", draw)
