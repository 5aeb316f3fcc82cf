"""The result of a run, as data for JSON and as text for people."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from separatrix.arrays import Floats
from separatrix.frame import Frame
from separatrix.geometry.discriminants import discriminants
from separatrix.learners.base import Ability
from separatrix.notation import count, linear_form, listing, number, vector
from separatrix.readings.verdict import Verdict, bound_sentence
from separatrix.run import Run


def report_data(
    run: Run, verdict: Verdict, skipped_rows: Sequence[int], notes: Sequence[str], trace: bool
) -> dict[str, Any]:
    frame, dataset, problem = run.frame, run.scene.dataset, run.setup.problem
    found = discriminants(problem.moments)
    directions = problem.feature_map.to_data_units(np.pad(found.directions, ((0, 0), (0, 1))))
    trained = dict(zip(problem.class_names, problem.moments.counts.tolist(), strict=True))
    data = {
        "classifier": run.scene.method.classifier,
        "classes": dataset.class_names,
        "class_counts": [int(trained.get(name, 0)) for name in dataset.class_names],
        "features": dataset.feature_names,
        "skipped_rows": list(skipped_rows),
        "status": run.status.value,
        "steps": run.steps,
        "notes": [*notes, *frame.notes],
        "functions": run.setup.function_names,
        "terms": run.setup.feature_names,
        "weights": _listed(run.weights),
        "bias": _listed(run.bias),
        "alpha": _listed(None if run.alpha is None else run.alpha[:, ~dataset.held_out]),
        "loss": frame.loss,
        "train_errors": frame.train_errors,
        "test_errors": frame.test_errors,
        "separable": verdict.separable,
        "mistake_bound": verdict.bound,
        "projection": {
            "directions": directions[:, :-1].tolist(),
            "eigenvalues": found.eigenvalues.tolist(),
            "explained": found.explained.tolist(),
        },
    }
    if trace:
        data["trace"] = [
            {
                "point": None if past.point is None else past.point + 1,
                "weights": _listed(past.weights),
                "bias": _listed(past.bias),
            }
            for past in run
            if past.step
        ]
    return data


def result_rows(frame: Frame, verdict: Verdict) -> Iterator[tuple[str, str]]:
    """The result as (heading, text) pairs."""
    setup, dataset, method = frame.setup, frame.dataset, frame.setup.scene.method
    yield "Classifier", method.title
    counts = zip(dataset.class_names, dataset.class_counts, strict=True)
    yield "Classes", listing((f"{name} ({size:,})" for name, size in counts), 32)
    if setup.problem.is_binary:
        negative, positive = setup.problem.class_names
        yield "Targets", f"t = −1 for {negative}, t = +1 for {positive}"
    yield "Features", listing(dataset.feature_names, 30)
    yield "Status", f"{frame.status} after {count(frame.step, 'step')}"
    if frame.outcome:
        yield "Why it ended", frame.outcome
    if frame.coefficients is not None:
        for name, row in zip(setup.function_names, frame.coefficients, strict=True):
            yield name, "y = " + linear_form(row[:-1], row[-1], setup.feature_names, 7, most=30)
    if frame.alpha is not None and len(frame.alpha) == 1:
        rows = np.flatnonzero(frame.alpha[0])
        yield "α", listing(f"point {row + 1}: {number(frame.alpha[0, row])}" for row in rows) or "0"
    if frame.loss is not None:
        yield frame.learner.loss_name, number(frame.loss, 7)
    yield "Training errors", f"{frame.train_errors:,} of {len(setup.problem):,}"
    if frame.test_errors is not None:
        yield "Held-out errors", f"{frame.test_errors:,} of {dataset.held_out_count:,}"
    bound = bound_sentence(verdict, setup, frame.step) if setup.can(Ability.MISTAKE_DRIVEN) else ""
    yield "Separability", f"{verdict.sentence} {bound}".strip()
    if setup.can(Ability.SCATTER) and not setup.problem.is_binary:
        found = discriminants(setup.problem.moments)
        yield "Eigenvalues", f"{vector(found.eigenvalues)}, shares {vector(found.explained, 4)}"


def report_text(run: Run, verdict: Verdict, notes: Sequence[str], trace: bool) -> Iterator[str]:
    for past in run if trace else ():
        yield f"Step {past.step}: {past.explanation.title}"
        yield from (f"    {line}" for line in past.explanation.lines)
    rows = [*result_rows(run.frame, verdict), *(("Note", n) for n in (*notes, *run.notes))]
    width = max(len(heading) for heading, _ in rows)
    yield from (f"{heading:<{width}}  {text}" for heading, text in rows)


def _listed(values: Floats | None) -> Any:
    return None if values is None else values.tolist()
