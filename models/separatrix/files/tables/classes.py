"""The classes that a column's cells name."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from separatrix.arrays import Integers
from separatrix.files.tables.cells import is_missing_label
from separatrix.files.tables.columns import NUMBER, Column
from separatrix.labels import class_name, class_order
from separatrix.notation import listing

NO_CLASS = -1
_SUMMARY_ROW = re.compile(
    r"(grand )?(totals?|sum|mean|average|median|sd|std|stdev):?", re.IGNORECASE
)


@dataclass(frozen=True, eq=False)
class Classes:
    names: list[str]  # sorted
    codes: Integers  # for each row, or NO_CLASS
    notes: list[str]


def class_key(name: str) -> str:
    """Equal for spellings of one word. Short names keep their case: a and A, or Aa and AA."""
    key = unicodedata.normalize("NFKC", name)
    word = key.rstrip(".").casefold()
    return word if len(word) > 2 or word == "no" else key


def classes_in(column: Column) -> Classes:
    values = np.unique(column.numbers[column.has_number])
    spellings = [*column.texts, *map(class_name, values.tolist())]
    spelt = column.codes.astype(np.intp)
    spelt[column.has_number] = len(column.texts) + values.searchsorted(
        column.numbers[column.has_number]
    )
    counts = np.bincount(spelt[spelt != NUMBER], minlength=len(spellings))

    groups: dict[str, list[int]] = defaultdict(list)  # the commonest spelling first
    for index in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist():
        text = spellings[index]
        summary = counts[index] == 1 and index in spelt[-4:] and _SUMMARY_ROW.fullmatch(text)
        if not is_missing_label(text) and not summary:
            groups[class_key(text)].append(index)
    members: list[list[int]] = []
    for group in groups.values():
        # Capitals inside a word, as in the genotype AaBb, show that case carries meaning.
        cased = any(re.search("[a-z][A-Z]", spellings[index]) for index in group)
        members += [[index] for index in group] if cased else [group]
    members = [members[i] for i in class_order([spellings[group[0]] for group in members])]
    class_of = np.full(len(spellings) + 1, NO_CLASS)
    notes = []
    for code, group in enumerate(members):
        class_of[group] = code
        if group[1:]:
            others = listing(repr(spellings[index]) for index in group[1:])
            notes.append(f"The label {others} was read as {spellings[group[0]]!r}.")
    return Classes([spellings[group[0]] for group in members], class_of[spelt], notes)
