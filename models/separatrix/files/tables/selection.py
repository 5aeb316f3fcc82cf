"""From a table to a dataset, with a report of whatever was left out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from separatrix.dataset import Dataset, PointClass
from separatrix.errors import FileError, LimitError
from separatrix.files.tables.cells import read_number, tidy
from separatrix.files.tables.classes import NO_CLASS, class_key, classes_in
from separatrix.files.tables.columns import Column
from separatrix.files.tables.roles import column_named, guess_label, reason_to_leave_out
from separatrix.files.tables.table import Table
from separatrix.labels import class_name
from separatrix.limits import LARGEST_COORDINATE, MOST_CLASSES, check_size
from separatrix.notation import count, listing
from separatrix.progress import stop_if_asked


@dataclass(frozen=True)
class Selection:
    """What the user chose; None leaves the choice to the reader."""

    label: str | None = None
    features: Sequence[str] | None = None
    classes: Sequence[str] | None = None


@dataclass(frozen=True, eq=False)
class Imported:
    dataset: Dataset
    label: str
    skipped_rows: list[int]
    notes: list[str]


def select(table: Table, selection: Selection) -> Imported:
    notes = list(table.notes)
    features = list(dict.fromkeys(column_named(table, name) for name in selection.features or ()))
    if selection.label is not None:
        label = column_named(table, selection.label)
    else:
        label = guess_label(table, features)
        if label is not table.columns[-1]:
            notes.append(f"The label was taken to be {label.name}.")
    if selection.features is None:
        reasons = {c: reason_to_leave_out(table, c) for c in table.columns if c is not label}
        features = [column for column, reason in reasons.items() if reason is None]
        notes += [f"Column {c.name} is left out: {why}." for c, why in reasons.items() if why]
    _check_features(features, label)

    classes = classes_in(label)
    wanted = list(range(len(classes.names)))
    if selection.classes is not None:
        wanted = sorted({_class_named(classes.names, name) for name in selection.classes})
    unlabelled = classes.codes == NO_CLASS
    chosen = np.isin(classes.codes, wanted)
    usable = chosen.copy()
    notes += classes.notes + _skip_note(
        table.lines[unlabelled].tolist(), f"{label.name} is missing"
    )
    for column in features:
        lacking = usable & ~(np.abs(column.numbers) <= LARGEST_COORDINATE)
        if lacking.any():
            cell = column.cell(int(lacking.argmax()))[:30]
            why = (
                f"{column.name} is not a usable number ({cell!r})"
                if cell
                else f"{column.name} is empty"
            )
            notes += _skip_note(table.lines[lacking].tolist(), why)
            usable &= ~lacking
    notes += _skip_note(table.broken_lines, "the cells do not match the columns")
    if not usable.any():
        raise FileError(" ".join(["No row has both a label and all the features.", *notes]))

    present = np.flatnonzero(np.bincount(classes.codes[usable]))
    if len(present) > MOST_CLASSES:
        raise LimitError(
            f"Column {label.name} has {len(present):,} different labels; "
            f"the limit is {MOST_CLASSES} classes."
        )
    check_size(int(usable.sum()), len(features))
    points = np.empty((int(usable.sum()), len(features)), order="F")
    for values, column in zip(points.T, features, strict=True):
        stop_if_asked()
        values[:] = column.numbers[usable]
    dataset = Dataset.from_codes(
        points,
        present.searchsorted(classes.codes[usable]),
        [classes.names[code] for code in present],
        [column.name for column in features],
    )
    skipped = table.lines[unlabelled | (chosen & ~usable)].tolist() + table.broken_lines
    return Imported(dataset, label.name, sorted(skipped), notes)


def named_like(table: Table, model: Table) -> Table:
    """Give a table with no header the names of another with as many columns."""
    if any(column.named for column in table.columns) or len(table.columns) != len(model.columns):
        return table
    pairs = zip(table.columns, model.columns, strict=True)
    return replace(table, columns=tuple(replace(own, name=other.name) for own, other in pairs))


def with_test_points(
    dataset: Dataset, table: Table, label: str | None = None, only_known: bool = False
) -> tuple[Dataset, list[str]]:
    """Add a table's points as held out. Columns are matched by name, or else by place."""
    names = {column.name.casefold() for column in table.columns}
    by_name = all(name.casefold() in names for name in dataset.feature_names)
    known_label = label if label and label.casefold() in names else None
    test = select(table, Selection(known_label, dataset.feature_names if by_name else None))
    generic = dataset.feature_names[0].startswith(("column ", "x₁"))
    by_place = generic or not any(column.named for column in table.columns)
    if not by_name and not (by_place and test.dataset.dimension == dataset.dimension):
        raise FileError(
            f"The test table has the features {listing(test.dataset.feature_names)}, "
            f"but the training data has {listing(dataset.feature_names)}."
        )
    keys = [class_key(name) for name in dataset.class_names]
    unseen = [name for name in test.dataset.class_names if class_key(name) not in keys]
    if len(unseen) == len(test.dataset.classes):
        raise FileError(
            f"The test table has the classes {listing(unseen)}, "
            f"but the training data has {listing(dataset.class_names)}."
        )
    for name in () if only_known else unseen:
        grown = dataset.with_new_class()
        named = PointClass(name, name, grown.classes[-1].mark)
        dataset = replace(grown, classes=(*dataset.classes, named))
        keys.append(class_key(name))
    place = {key: code for code, key in enumerate(keys)}
    exact = {name: code for code, name in enumerate(dataset.class_names)}
    codes = np.array(
        [exact.get(name, place.get(class_key(name), -1)) for name in test.dataset.class_names]
    )
    labels = codes[test.dataset.labels]
    joined = dataset.with_points(test.dataset.points[labels >= 0], labels[labels >= 0], True)
    return joined, [f"Test table: {note}" for note in test.notes]


def _check_features(features: list[Column], label: Column) -> None:
    if not features:
        raise FileError(f"There is no column of numbers to use as a feature beside {label.name}.")
    for column in features:
        if column is label:
            raise FileError(f"Column {label.name} cannot be both the label and a feature.")
        if not column.has_number.any():
            raise FileError(f"Column {column.name} has no numbers, so it cannot be a feature.")
        if column.doubtful:
            raise FileError(
                f"Column {column.name} has {column.doubtful!r}, which could be a decimal or count "
                "thousands. Say which mark is the decimal one (--decimal comma or --decimal point)."
            )


def _class_named(names: list[str], name: str) -> int:
    keys, value = [class_key(known) for known in names], read_number(name)
    if name in names:
        return names.index(name)
    key = class_key(tidy(name) if value is None else class_name(value))
    if key not in keys:
        raise FileError(f"There is no class {name!r}. The classes: {listing(names, 40)}.")
    return keys.index(key)


def _skip_note(lines: list[int], why: str) -> list[str]:
    if not lines:
        return []
    where = f"{'line' if len(lines) == 1 else 'lines'} {listing(lines, 8)}"
    return [f"Skipped {count(len(lines), 'row')} where {why}: {where}."]
