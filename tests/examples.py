"""Data that many tests share."""

import numpy as np

from separatrix.files.bundled import bundled_dataset
from separatrix.run import Run
from separatrix.scene import Method, Scene

TEXTBOOK = [(3, 3), (4, 3), (1, 1)], [1, 1, -1]
XOR = [(1, 1), (-1, -1), (1, -1), (-1, 1)], [1, 1, -1, -1]


def blobs(size=60, features=2, classes=2, apart=1.5, seed=0):
    """Correlated Gaussian classes of unequal sizes."""
    random = np.random.default_rng(seed)
    labels = np.append(
        np.arange(2 * classes) % classes, random.integers(0, classes, size - 2 * classes)
    )
    mixing = np.eye(features) + 0.4 * random.normal(size=(features, features))
    centres = apart * random.normal(size=(classes, features))
    return random.normal(size=(size, features)) @ mixing + centres[labels], labels


def published(name):
    dataset = bundled_dataset(name)
    return dataset.points, dataset.labels


def finished(dataset, classifier="perceptron", **settings):
    run = Run(Scene(dataset, Method(classifier, settings)))
    run.seek()
    return run


def mangled(content, chance):
    """The bytes with a few seeded insertions, deletions and repeats."""
    content = bytearray(content)
    for _ in range(chance.randint(1, 5)):
        at = chance.randrange(len(content) + 1)
        scrap = chance.choice(
            [b"", b'"', b"\n", b",", b"\t", b"\0", b"\xff", b"1e999", b" ", b"#", content[:at][-9:]]
        )
        content[at : at + chance.choice([0, 1, 1, 8, 60])] = scrap
    return bytes(content)
