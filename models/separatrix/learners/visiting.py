"""The orders in which a perceptron looks for its next mistake."""

from collections.abc import Callable

import numpy as np

from separatrix.arrays import Integers, Mask
from separatrix.parameters import Choice

Points = slice | Integers
MistakeTest = Callable[[Points], Mask]

ORDER = Choice(
    name="order",
    label="Order",
    help="Which mistake the next update learns from.",
    default="cycle",
    options={
        "cycle": "Cycle through",
        "first-mistake": "First mistake",
        "random-mistake": "Random mistake",
        "random": "Shuffled passes",
    },
)
_FIRST_LOOK, _LONGEST_LOOK = 256, 16_384


class Visitor:
    """Finds the next mistake. Its only memory is `visits`, which the learner's state keeps."""

    def __init__(self, order: str, size: int, seed: int) -> None:
        self._order, self._size, self._seed = order, size, seed
        self._shuffle = (-1, np.arange(0))

    def next_mistake(
        self, is_mistake: MistakeTest, visits: int, updates: int
    ) -> tuple[int, int] | None:
        """Return the point, and the count of visits up to and including it."""
        if self._order == "random-mistake":
            mistakes = np.flatnonzero(is_mistake(slice(None)))
            if not len(mistakes):
                return None
            return int(mistakes[_scramble(self._seed, visits) % len(mistakes)]), visits + 1
        lap, place = divmod(0 if self._order == "first-mistake" else visits, self._size)
        # Mistakes grow rarer, so the next is likely to be further off than the mean so far.
        look = min(_FIRST_LOOK + 2 * visits // (updates + 1), _LONGEST_LOOK)
        found = self._search(is_mistake, lap, place, self._size, look)
        if found is None and place:
            # In a fixed order, the rest of the points have just been found right.
            stop = self._size if self._order == "random" else place
            found = self._search(is_mistake, lap + 1, 0, stop, look)
        return found

    def visits_after(self, point: int, visits: int) -> int:
        """The count of visits once the user has picked this point: a cycle goes on from it."""
        return visits - visits % self._size + point + 1 if self._order == "cycle" else visits

    def _search(
        self, is_mistake: MistakeTest, lap: int, start: int, stop: int, look: int
    ) -> tuple[int, int] | None:
        """Look at ever larger blocks, so a near mistake is cheap and a clean pass is fast."""
        shuffle = self._shuffle_of(lap) if self._order == "random" else None
        while start < stop:
            block = slice(start, min(start + look, stop))
            mistakes = is_mistake(block if shuffle is None else shuffle[block])
            first = int(mistakes.argmax())
            if mistakes[first]:
                place = start + first
                point = place if shuffle is None else int(shuffle[place])
                return point, lap * self._size + place + 1
            start, look = block.stop, min(2 * look, _LONGEST_LOOK)
        return None

    def _shuffle_of(self, lap: int) -> Integers:
        known_lap, shuffle = self._shuffle  # read once, since another thread may replace it
        if known_lap != lap:
            shuffle = np.random.default_rng([self._seed, lap]).permutation(self._size)
            self._shuffle = lap, shuffle
        return shuffle


def _scramble(seed: int, index: int) -> int:
    """SplitMix64: a random number that depends on nothing but its arguments."""
    value = ((seed << 32) + index + 1) * 0x9E3779B97F4A7C15 % 2**64
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    value = (value ^ value >> 27) * 0x94D049BB133111EB % 2**64
    return value ^ value >> 31
