"""Many classes from two-class rules that vote."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from separatrix.arrays import Floats, Integers, blocks
from separatrix.cached import cached_property
from separatrix.rules import UNDECIDED, Rule, largest

REST = -1


@dataclass(frozen=True, eq=False)
class Ballot:
    """Who stands against whom, and how the votes are counted."""

    strategy: str
    class_count: int
    ties_by_score: bool

    @cached_property
    def duels(self) -> list[tuple[int, int]]:
        """Each member's (−1 side, +1 side)."""
        if self.strategy == "one-vs-one":
            return list(combinations(range(self.class_count), 2))
        members = self.class_count - (self.strategy == "one-vs-rest")
        return [(REST, label) for label in range(members)]

    @cached_property
    def code(self) -> Floats:
        """+1 or −1 where a member (column) speaks for a class (row) by that sign."""
        code = np.zeros((self.class_count, len(self.duels)))
        for member, (negative, positive) in enumerate(self.duels):
            code[positive, member] = 1
            if negative != REST:
                code[negative, member] = -1
        return code

    @cached_property
    def base_votes(self) -> Floats:
        """The votes when every member says −1. A remainder class wins if no other is claimed."""
        votes: Floats = (self.code < 0).sum(axis=1) + 0.5 * ~self.code.any(axis=1)
        return votes

    def decide(self, scores: Floats) -> Integers:
        winners = np.empty(scores.shape[1], np.int8)
        for points in blocks(scores.shape[1], len(scores)):
            votes = self.code @ (scores[:, points] >= 0) + self.base_votes[:, None]
            leading = votes == votes.max(axis=0)
            if self.ties_by_score:
                winners[points] = largest(np.where(leading, self.code @ scores[:, points], -np.inf))
            else:
                winners[points] = np.where(leading.sum(axis=0) > 1, UNDECIDED, largest(votes))
        return winners


@dataclass(frozen=True, eq=False)
class Committee(Rule):
    members: tuple[Rule, ...]
    ballot: Ballot

    def scores(self, features: Floats) -> Floats:
        return np.vstack([member.scores(features) for member in self.members])

    def decide(self, scores: Floats) -> Integers:
        return self.ballot.decide(scores)

    def linear(self) -> Floats | None:
        rows = [row for member in self.members if (row := member.linear()) is not None]
        return np.vstack(rows) if rows else None

    @property
    def cost(self) -> int:
        return sum(member.cost for member in self.members)
