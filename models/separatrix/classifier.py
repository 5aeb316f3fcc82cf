"""A trained rule together with its basis: it takes points in the data's own units."""

from dataclasses import dataclass

import numpy as np

from separatrix.arrays import Floats, Integers, blocks
from separatrix.cached import cached_property
from separatrix.features import FeatureMap
from separatrix.rules import UNDECIDED, Rule
from separatrix.voting import Ballot, Committee


@dataclass(frozen=True, eq=False)
class Classifier:
    rule: Rule
    feature_map: FeatureMap
    classes: Integers  # the dataset's class for each of the rule's

    def scores(self, points: Floats) -> Floats:
        """One row for each function, one column for each point."""
        with np.errstate(over="ignore", invalid="ignore"):
            return self.rule.scores(self.feature_map(points))

    def decide(self, scores: Floats) -> Integers:
        """The dataset's class for each column of scores, or UNDECIDED."""
        decisions = self.rule.decide(scores)
        if self.classes[-1] == len(self.classes) - 1:
            return decisions
        return np.append(self.classes, np.int8(UNDECIDED))[decisions]

    def predict(self, points: Floats) -> Integers:
        decisions = np.empty(len(points), np.int8)
        for rows in blocks(len(points), 2):
            decisions[rows] = self.decide(self.scores(points[rows]))
        return decisions

    @cached_property
    def coefficients(self) -> Floats | None:
        """Rows (w, b) in the data's own units, where the rule has weights."""
        rows = self.rule.linear()
        return None if rows is None else self.feature_map.to_data_units(rows)

    @property
    def hyperplanes(self) -> Floats | None:
        """The coefficients, if the scores are linear in the points themselves."""
        return self.coefficients if self.feature_map.is_linear else None

    @property
    def hyperplane(self) -> Floats | None:
        """(w, b), if one linear function of the points is the whole classifier."""
        rows = self.hyperplanes
        return rows[0] if rows is not None and len(rows) == 1 else None

    @property
    def ballot(self) -> Ballot | None:
        return self.rule.ballot if isinstance(self.rule, Committee) else None
