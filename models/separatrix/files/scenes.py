"""The .separatrix file: a scene, its step and its view as versioned JSON."""

import math
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
import numpy as np
from msgspec import Meta, Raw, Struct

from separatrix.arrays import blocks
from separatrix.dataset import Dataset, PointClass
from separatrix.errors import FileError, SeparatrixError
from separatrix.files.disk import read_bytes, replacing
from separatrix.limits import MOST_CLASSES, check_size
from separatrix.progress import Progress
from separatrix.scene import MOST_PINNED, Method, Scene
from separatrix.view import View

SUFFIX = ".separatrix"
VERSION = 1
# Room for the largest dataset at 25 characters a number.
MOST_SCENE_BYTES = 1536 * 2**20
_GAP = b"\0"  # JSON escapes it, so it stands nowhere else

Count = Annotated[int, Meta(ge=0, le=2**53)]
ClassNumber = Annotated[int, Meta(ge=0, lt=MOST_CLASSES)]


class Document(NamedTuple):
    scene: Scene
    step: int | None = None  # None: the end of training
    view: View = View()


class MethodRecord(Struct, forbid_unknown_fields=True):
    classifier: str
    settings: dict[str, Any] = {}

    @classmethod
    def of(cls, method: Method) -> "MethodRecord":
        """Every setting is written, so that a changed default cannot change a saved scene."""
        settings = {k: "inf" if v == math.inf else v for k, v in method.settings.items()}
        return cls(method.classifier, settings)

    def method(self) -> Method:
        return Method(self.classifier, self.settings)


class _Class(Struct, forbid_unknown_fields=True):
    name: str
    mark: ClassNumber


class _Feature(Struct, forbid_unknown_fields=True):
    name: str
    values: Raw  # decoded a column at a time, to keep memory down


class _Envelope(Struct):
    format: Literal["separatrix-scene"]
    version: int


class _SceneRecord(_Envelope, forbid_unknown_fields=True):
    method: MethodRecord
    pinned: Annotated[list[MethodRecord], Meta(max_length=MOST_PINNED)]
    picks: dict[Count, Count]
    step: Count | None
    view: View
    classes: Annotated[list[_Class], Meta(min_length=1)]
    features: Annotated[list[_Feature], Meta(min_length=1)]
    labels: list[ClassNumber]
    held_out: list[Count]


def save_scene(path: Path, document: Document, progress: Progress = lambda share: None) -> None:
    """In pieces, because other threads stand still while the encoder runs."""
    points, encode = document.scene.dataset.points, msgspec.json.encode
    *openings, ending = encode(_record(document)).split(_GAP)
    with replacing(path) as file:
        for column, opening in enumerate(openings):
            file.write(opening + b"[")
            for rows in blocks(len(points), 8):
                progress((column + rows.start / len(points)) / len(openings))
                file.write(b"," * bool(rows.start) + encode(points[rows, column].tolist())[1:-1])
            file.write(b"]")
        file.write(ending + b"\n")


def _record(document: Document) -> _SceneRecord:
    """With a gap in place of each feature's values."""
    scene, dataset = document.scene, document.scene.dataset
    return _SceneRecord(
        format="separatrix-scene",
        version=VERSION,
        method=MethodRecord.of(scene.method),
        pinned=[MethodRecord.of(method) for method in scene.pinned],
        picks=dict(scene.picks),
        step=document.step,
        view=document.view,
        classes=[_Class(kind.name, kind.mark) for kind in dataset.classes],
        features=[_Feature(name, Raw(_GAP)) for name in dataset.feature_names],
        labels=dataset.labels.tolist(),
        held_out=np.flatnonzero(dataset.held_out).tolist(),
    )


def open_scene(path: Path, progress: Progress = lambda share: None) -> Document:
    content = read_bytes(path, MOST_SCENE_BYTES).removeprefix(b"\xef\xbb\xbf")
    try:
        record = _decoded(content)
        if isinstance(record, _SceneRecord) and record.version == VERSION:
            return _document(record, progress)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError, SeparatrixError) as error:
        raise FileError(f"{path.name} is damaged or is not a scene: {error}") from error
    version = record.version
    remedy = "It needs a newer Separatrix." if version > VERSION else "No such version exists."
    raise FileError(f"{path.name} has format version {version}, not {VERSION}. {remedy}")


def _decoded(content: bytes) -> _Envelope:
    """The whole record; or just its envelope, if that is of a version with other keys."""
    try:
        return msgspec.json.decode(content, type=_SceneRecord)
    except msgspec.ValidationError:
        if (envelope := msgspec.json.decode(content, type=_Envelope)).version == VERSION:
            raise
        return envelope


def _document(record: _SceneRecord, progress: Progress) -> Document:
    size = len(record.labels)
    check_size(size, len(record.features))
    points = np.empty((size, len(record.features)), order="F")
    for column, feature in enumerate(record.features):
        progress(column / len(record.features))
        values = msgspec.json.decode(feature.values, type=list[float])
        if len(values) != size:
            raise FileError(f"{feature.name} has {len(values):,} values for {size:,} labels.")
        points[:, column] = np.fromiter(values, float, size)
    if max(record.labels, default=0) >= len(record.classes):
        raise FileError("A label names a class that is not listed.")
    if max(record.held_out, default=-1) >= size:
        raise FileError("A held-out point does not exist.")
    held_out = np.zeros(size, bool)
    held_out[record.held_out] = True
    dataset = Dataset(
        points,
        np.array(record.labels, np.int8),
        held_out,
        tuple(PointClass(kind.name, kind.name, kind.mark) for kind in record.classes),
        tuple(feature.name for feature in record.features),
    )
    pinned = tuple(method.method() for method in record.pinned)
    return Document(
        Scene(dataset, record.method.method(), pinned, record.picks), record.step, record.view
    )
