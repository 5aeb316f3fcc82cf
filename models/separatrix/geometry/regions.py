"""A classifier's regions and boundaries within a box: exact if straight, contoured if curved."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from separatrix.arrays import Floats, Integers
from separatrix.cached import cached_property
from separatrix.classifier import Classifier
from separatrix.geometry.contours import Grid
from separatrix.geometry.plane import Plane
from separatrix.geometry.polygons import Polygon, clip, corners, edges, segment
from separatrix.rules import UNDECIDED
from separatrix.view import Box
from separatrix.voting import Ballot

# The grid is as fine as this many terms allow, within these sides.
GRID_BUDGET, GRID_SIDES = 1_500_000, (24, 150)
_SAMPLED = (0.01, 0.25, 0.5, 0.75, 0.99)  # shares of the way along an edge

Regions = dict[int, list[Floats]]  # a class, or UNDECIDED -> rings to fill by the even-odd rule


@dataclass(frozen=True, eq=False)
class Territory:
    classifier: Classifier
    plane: Plane
    box: Box

    @cached_property
    def lines(self) -> Floats | None:
        """Each function as a line on the plane, if they are straight."""
        rows = self.classifier.hyperplanes
        if rows is None:
            return None
        with np.errstate(over="ignore", invalid="ignore"):
            lines = self.plane.restrict(rows)
        return lines if np.isfinite(lines).all() else np.nan_to_num(lines)

    @cached_property
    def grid(self) -> Grid:
        cost = self.classifier.rule.cost + self.classifier.feature_map.width
        return Grid.over(self.box, int(np.clip(np.sqrt(GRID_BUDGET / cost), *GRID_SIDES)))

    @cached_property
    def scores(self) -> Floats:
        """On the grid."""
        scores = self.classifier.scores(self.plane.lift(self.grid.points))
        return np.clip(np.nan_to_num(scores), -1e150, 1e150)

    @cached_property
    def regions(self) -> Regions:
        found: Regions = {}
        pieces = self._curved_pieces() if self.lines is None else self._straight_pieces(self.lines)
        for label, ring in pieces:
            if len(ring):
                key = UNDECIDED if label == UNDECIDED else int(self.classifier.classes[label])
                found.setdefault(key, []).append(np.asarray(ring))
        return found

    def level(self, function: int, value: float = 0.0) -> list[Floats]:
        """The paths along which one function has this value."""
        if self.lines is None:
            return self.grid.lines(value - self.scores[function])  # a tie goes with +1
        ends = segment(self.lines[function] - (0, 0, value), self.box)
        return [] if ends is None else [ends]

    @property
    def function_count(self) -> int:
        return len(self.scores if self.lines is None else self.lines)

    @cached_property
    def boundaries(self) -> list[Floats]:
        """Where decisions change. It also runs along the box, so show less than the box."""
        if self.function_count == 1:
            return self.level(0)
        rings = [ring for rings in self.regions.values() for ring in rings]
        if self.lines is None:
            return rings
        return self._outer_edges(self.lines, *edges(rings))

    def _outer_edges(self, lines: Floats, starts: Floats, ends: Floats) -> list[Floats]:
        """The stretches of these edges that have another decision beyond them, each just once."""
        size = np.array([self.box[1] - self.box[0], self.box[3] - self.box[2]])
        along = ends - starts
        across = (along / size)[:, ::-1] * (1, -1)
        across *= 1e-6 * size / np.maximum(np.hypot(*across.T), 1e-300)[:, None]

        def decisions(places: Floats) -> Integers:
            return self.classifier.rule.decide(lines[:, :2] @ places.T + lines[:, 2:])

        own = decisions(starts + along / 2 - across)
        outer = np.array([own > decisions(starts + at * along + across) for at in _SAMPLED])
        kept = list(np.stack([starts, ends], axis=1)[outer.all(axis=0)])
        # In a vote, several pieces can lie beyond one edge. They change where members cross it.
        for edge in np.flatnonzero(outer.any(axis=0) & ~outer.all(axis=0)).tolist():
            first, last = (lines[:, :2] @ end[edge] + lines[:, 2] for end in (starts, ends))
            crossing = (first < 0) != (last < 0)
            cuts = np.sort(np.append(first[crossing] / (first - last)[crossing], (0, 1)))
            places = starts[edge] + np.outer(cuts, along[edge])
            drawn = own[edge] > decisions((places[:-1] + places[1:]) / 2 + across[edge])
            kept += list(places[np.diff(drawn, prepend=False, append=False)].reshape(-1, 2, 2))
        return kept

    def _straight_pieces(self, lines: Floats) -> Iterator[tuple[int, Polygon]]:
        whole, ballot = corners(self.box), self.classifier.ballot
        if ballot:
            return _voted_pieces(whole, lines, ballot)
        if len(lines) == 1:
            lines = np.vstack([np.zeros(3), lines])
        return _largest_pieces(whole, lines, range(len(lines)))

    def _curved_pieces(self) -> Iterator[tuple[int, Floats]]:
        scores = self.scores
        decisions = self.classifier.rule.decide(scores)
        # How far each grid point is from a change of decision; it is zero at the boundary.
        if len(scores) == 1 or self.classifier.ballot:
            clearance = np.abs(scores).min(axis=0)
        else:
            runner_up, best = np.partition(scores, -2, axis=0)[-2:]
            clearance = best - runner_up
        clearance = np.maximum(clearance, 1e-300)
        for label in np.flatnonzero(np.bincount(decisions + 1)).tolist():
            inside = np.where(decisions == label - 1, clearance, -clearance)
            yield from ((label - 1, ring) for ring in self.grid.band(inside))


def _largest_pieces(
    polygon: Polygon, lines: Floats, labels: Sequence[int]
) -> Iterator[tuple[int, Polygon]]:
    """The convex part of the polygon in which each function is the largest."""
    for label in labels:
        piece = polygon
        for rival in labels:
            lead = (lines[label] - lines[rival]).tolist()
            piece = clip(piece, lead) if any(lead) or label >= rival else []
        yield label, piece


def _voted_pieces(whole: Polygon, lines: Floats, ballot: Ballot) -> Iterator[tuple[int, Polygon]]:
    """Cut the polygon by members' lines, but only while a cut could change the winner."""
    code, gains, stakes_of = ballot.code, np.maximum(ballot.code, 0), np.abs(ballot.code)
    # A piece, the votes so far, and the members whose side of it is not known.
    pending = [(whole, ballot.base_votes, np.ones(len(lines), bool))]
    while pending:
        polygon, votes, unknown = pending.pop()
        values = np.array([(x, y, 1) for x, y in polygon]).dot(lines.T)
        positive = unknown & (values.min(axis=0) >= 0)
        votes = votes + code.dot(positive)
        unknown = unknown & ~positive & (values.max(axis=0) > 0)
        most = votes + gains.dot(unknown)
        contends = most >= (most - stakes_of.dot(unknown)).max()
        contenders = contends.nonzero()[0].tolist()
        if len(contenders) == 1:
            yield contenders[0], polygon
            continue
        stakes = (most * contends).dot(stakes_of) * unknown
        member = int(stakes.argmax())
        if stakes[member]:
            unknown[member] = False
            for side, gained in ((1, code[:, member]), (-1, 0)):
                if half := clip(polygon, (side * lines[member]).tolist()):
                    pending.append((half, votes + gained, unknown))
        elif ballot.ties_by_score:
            yield from _largest_pieces(polygon, code @ lines, contenders)
        else:
            yield UNDECIDED, polygon
