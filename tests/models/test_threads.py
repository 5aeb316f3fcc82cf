import gc
import operator
from threading import Event

import numpy as np
import pytest

from examples import blobs
from separatrix import SeparatrixError, threads, train
from separatrix.progress import STOP, Cancelled


@pytest.fixture
def share(monkeypatch):
    monkeypatch.setattr(threads, "LANES", 3)
    return lambda: monkeypatch.setattr(threads, "SHARED_FROM", 100)


@pytest.mark.parametrize("classifier", ["least-squares", "qda", "logistic"])
@pytest.mark.parametrize("classes", [2, 3])
def test_sharing_the_passes_among_threads_changes_no_answer(share, classifier, classes):
    X, y = blobs(40_001, features=4, classes=classes, apart=0.5)
    alone = train(X, y, classifier)
    share()
    shared = train(X, y, classifier)
    assert np.array_equal(shared.points, X) and gc.isenabled()
    assert np.allclose(shared.frame.training_scores, alone.frame.training_scores, atol=1e-8)


def test_a_bad_coordinate_in_the_last_share_is_named(share):
    X, y = blobs(9000)
    X[8999, 1] = np.nan
    share()
    with pytest.raises(SeparatrixError, match="Point 9000 has NaN in column 2"):
        train(X, y, "lda")


def test_every_thread_stops_when_asked(share):
    share()
    stop, done = Event(), []

    def work(rows):
        stop.set()
        done.append(rows)
        return 1

    token = STOP.set(stop)
    with pytest.raises(Cancelled):
        threads.over_blocks(work, operator.add, 10**6, 30)
    STOP.reset(token)
    assert 1 <= len(done) <= 3 and gc.isenabled()


def test_a_collector_that_the_caller_turned_off_stays_off():
    gc.disable()
    with threads.collector_paused(), threads.collector_paused():
        pass
    stayed_off = not gc.isenabled()
    gc.enable()
    assert stayed_off
