"""Reading with a size limit, and writing so that a failure leaves the old file whole."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from separatrix.errors import FileError, LimitError


def read_bytes(path: Path, most: int) -> bytes:
    try:
        if (size := path.stat().st_size) > most:
            raise LimitError(f"{path.name} is {size >> 20:,} MB; the limit is {most >> 20:,} MB.")
        content = path.read_bytes()
    except OSError as error:
        raise FileError(f"Cannot read {path}: {error.strerror}.") from error
    if not content:
        raise FileError(f"{path.name} is empty.")
    return content


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once all of it is on the disk."""
    target = path.resolve()
    draft = target.parent / f".{secrets.token_hex(6)}.part"
    try:
        try:
            with draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(f"Cannot write {path}: {error.strerror}.") from error


def write_bytes(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


def refuse_to_replace(output: Path, *inputs: Path | None) -> None:
    for source in inputs:
        if source is not None and output.exists() and source.exists() and output.samefile(source):
            raise FileError(f"{output.name} is the input. Choose another name for the output.")
