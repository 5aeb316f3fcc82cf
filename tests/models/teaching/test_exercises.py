import numpy as np
import pytest

from examples import TEXTBOOK
from separatrix import SeparatrixError, train
from separatrix.teaching.exercises import KINDS, make_exercise
from separatrix.teaching.prediction import mark_prediction
from separatrix.teaching.worksheets import write_exercise


@pytest.mark.parametrize("kind", KINDS)
def test_problems_differ_and_can_be_solved_by_hand(kind):
    runs = [make_exercise(kind, seed) for seed in range(8)]
    assert len({run.points.tobytes() for run in runs}) == 8
    for run in runs:
        assert set(run.points.ravel()) <= set(range(-5, 6)) and run.steps <= 7
        assert np.allclose(run.frame.coefficients, run.frame.coefficients.round(3))
        assert run.frame.train_errors == 0


@pytest.mark.parametrize("kind", KINDS)
def test_a_seed_gives_the_same_bytes_and_the_solution_is_separate(tmp_path, kind):
    first, second = (write_exercise(kind, 5, tmp_path / name) for name in ("a.html", "b.html"))
    assert [path.read_bytes() for path in first] == [path.read_bytes() for path in second]
    problem, solution = (path.read_text(encoding="utf-8") for path in first)
    assert "Step 1" in solution and "Step 1" not in problem


def test_a_prediction_is_marked_part_by_part():
    after = train(*TEXTBOOK)[2]
    assert mark_prediction(after, "x₃", "(2, 2)", "0")[0]
    assert mark_prediction(after, "2", "2 2", "−1") == (
        False,
        ["✗ The next mistake is x₃; x₂ is no mistake.", "✓ w = (2, 2).", "✗ b = 0, not −1."],
    )
    with pytest.raises(SeparatrixError, match="New w needs 2 numbers"):
        mark_prediction(after, "3", "2", "0")
