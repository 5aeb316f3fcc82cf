import pytest

from separatrix import SeparatrixError
from separatrix.run import END, Run
from separatrix.scene import Scene
from separatrix.teaching.facts import Situation, holds
from separatrix.teaching.lessons import bundled_lessons, find_lesson, read_lesson
from separatrix.typesetting import check_formula

PAGES = {
    f"{name} {index + 1}": page
    for name, lesson in bundled_lessons().items()
    for index, page in enumerate(lesson.pages)
}
OWN = 'title = "Mine"\n[[pages]]\ntitle = "One"\ntext = "Look."\ndata = { sample = "xor" }\n'


def situation(document):
    scene = document.scene
    run, pinned = Run(scene), [Run(Scene(scene.dataset, method)) for method in scene.pinned]
    run.seek(END if document.step is None else document.step)
    for each in pinned:
        each.seek()
    return Situation(run.frame, document.view, [each.frame for each in pinned])


@pytest.mark.parametrize("name", PAGES)
def test_a_pages_claims_are_true_and_its_task_can_be_done(name):
    page = PAGES[name]
    before, after = situation(page.document()), situation(page.answered())
    check_formula(page.formula)
    assert [claim for claim in page.claims if not holds(claim, before)] == []
    assert not all(holds(condition, before) for condition in page.task.done_when)
    assert [c for c in page.task.done_when + page.task.claims if not holds(c, after)] == []


def test_conditions_can_fail():
    now = situation(PAGES["perceptron 3"].document())
    for condition in (
        "step == 5",
        "b > 0",
        "status == converged",
        "separable == false",
        "b ~ -2.1",
        "step < b",
    ):
        assert not holds(condition, now)


def test_lessons_are_found_by_name_number_or_file(tmp_path):
    (tmp_path / "mine.toml").write_text("\ufeff" + OWN, encoding="utf-8", newline="\r\n")
    assert len(bundled_lessons()) == 15 and find_lesson("4") is find_lesson("perceptron")
    assert find_lesson(str(tmp_path / "mine.toml")).title == "Mine"


@pytest.mark.parametrize(
    ("extra", "cause"),
    [
        ("clasifier = 'svm'", "unknown field `clasifier`"),
        ("classifier = 'tree'", "page 1: There is no classifier"),
        ("claims = ['luck == 1']", "no fact 'luck'"),
        ("formula = '\\frac{1'", "cannot be typeset"),
        ("title =", "not a valid lesson"),
    ],
)
def test_a_faulty_lesson_is_refused_by_its_cause(tmp_path, extra, cause):
    (tmp_path / "mine.toml").write_text(OWN + extra)
    with pytest.raises(SeparatrixError, match=cause):
        read_lesson(tmp_path / "mine.toml")
