"""The registry of classifiers, in the order in which they are listed."""

from typing import Any

from separatrix.errors import SettingError
from separatrix.learners.base import Learner
from separatrix.learners.class_means import ClassMeans
from separatrix.learners.dual_perceptron import DualPerceptron
from separatrix.learners.fisher import Fisher
from separatrix.learners.lda import LinearDiscriminant
from separatrix.learners.least_squares import LeastSquares
from separatrix.learners.logistic import Logistic
from separatrix.learners.perceptron import Perceptron
from separatrix.learners.qda import QuadraticDiscriminant
from separatrix.learners.svm import SupportVectorMachine
from separatrix.notation import listing

LEARNERS: dict[str, type[Learner[Any]]] = {
    "perceptron": Perceptron,
    "dual-perceptron": DualPerceptron,
    "least-squares": LeastSquares,
    "class-means": ClassMeans,
    "fisher": Fisher,
    "svm": SupportVectorMachine,
    "logistic": Logistic,
    "lda": LinearDiscriminant,
    "qda": QuadraticDiscriminant,
}


def learner_named(name: str) -> type[Learner[Any]]:
    if name not in LEARNERS:
        raise SettingError(f"There is no classifier {name!r}. Choose from {listing(LEARNERS)}.")
    return LEARNERS[name]
