"""Choosing the plane to draw on, and saying honestly what it shows."""

from dataclasses import replace

from separatrix.arrays import Floats
from separatrix.dataset import Dataset
from separatrix.frame import Frame
from separatrix.geometry.plane import (
    Plane,
    column_plane,
    decision_plane,
    fisher_plane,
    readable_stretch,
)
from separatrix.notation import listing, number
from separatrix.view import View


def deciding_weights(frame: Frame | None) -> Floats | None:
    """The weight vectors on which every decision depends, if the classifier is straight."""
    classifier = frame.classifier if frame else None
    if classifier is None or classifier.hyperplanes is None:
        return None
    weights = classifier.hyperplanes[:, :-1]
    return weights if len(weights) == 1 or classifier.ballot else weights[1:] - weights[0]


def choose_plane(dataset: Dataset, frame: Frame | None, view: View) -> Plane:
    if dataset.dimension > 2 and frame is not None and view.plane != "columns":
        moments, weights = frame.setup.plain_problem.moments, deciding_weights(frame)
        plane = None
        if view.plane == "decision" and weights is not None:
            plane = decision_plane(moments, weights / (abs(weights).max() or 1))
        if plane := plane or fisher_plane(moments):
            return plane
    usable = len(set(view.columns)) == 2 and max(view.columns) < dataset.dimension > 2
    plane = column_plane(dataset, view.columns if usable else (0, 1))
    stretch = view.stretch or readable_stretch(dataset, plane.columns)
    return replace(plane, stretch=stretch, standardised=stretch != 1)


def plane_caption(plane: Plane, dataset: Dataset, frame: Frame | None) -> str:
    """What the reader must know about the picture; empty when it is simply the data."""
    sentences = []
    if plane.dimension > 2 and frame is not None and frame.classifier is not None:
        weights = deciding_weights(frame)
        if weights is not None and plane.contains(weights):
            sentences.append(f"{plane.dimension} features, on a plane that keeps every decision.")
        else:
            held = "the other directions held at their typical values"
            if plane.columns:
                held = listing(
                    (
                        f"{name} = {number(plane.base[column], 3)}"
                        for column, name in enumerate(dataset.feature_names)
                        if column not in plane.columns
                    ),
                    most=3,
                )
            sentences.append(f"A slice, with {held}. Points off it may seem to be on a wrong side.")
    if plane.standardised:
        sentences.append("The axes are scaled by spread: angles are those of standardised data.")
    return " ".join(sentences)
