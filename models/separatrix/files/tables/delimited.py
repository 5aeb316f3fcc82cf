"""Text tables: CSV and its relatives, space-aligned columns, and ARFF."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, chain, islice

from separatrix.errors import FileError, LimitError
from separatrix.files.tables.cells import is_number
from separatrix.files.tables.source import CHUNK_CELLS, Chunk, Row, Source
from separatrix.limits import MOST_FEATURES
from separatrix.progress import Progress

_PIECE = 1 << 17
_ARFF_COMMENT = re.compile(r"""('[^'\n]*'|"[^"\n]*")|%.*""")
_ATTRIBUTE = re.compile(r"""@attribute\s+('[^']*'|"[^"]*"|[^\s{]+)\s*(.*)""", re.IGNORECASE)


def text_source(text: str, progress: Progress) -> Source:
    text = text.removeprefix("\ufeff").replace("\0", "")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if re.match(r"(?:\s*+%.*+)*+\s*+@relation", text[:1_000_000], re.IGNORECASE):
        return _arff_source(text, progress)
    sample = _sample(text)
    delimiter, quote = _sniff(sample)
    size = text.count("\n") - text.count("\n\n") * 2
    if delimiter == " ":
        lines = map(_aligned_splitter(sample), _lines(_pieces(text, progress)))
        return Source(_chunks(lines, "\t", quote), size, ragged=True)
    # Well below the last quotation mark, a plain split does what the csv module does, far faster.
    plain = text.find("\n", text.rfind(quote) + 4096) + 1 or len(text)
    quoted = _chunks(_lines(_pieces(text, progress, 0, plain)), delimiter, quote)
    rest = _split_chunks(_pieces(text, progress, plain), delimiter, text.count("\n", 0, plain) + 1)
    return Source(chain(quoted, rest), size)


def _sample(text: str) -> list[str]:
    """Some lines with numbers in them, from below any title."""
    lines = text[: 64 * MOST_FEATURES * 4].split("\n")
    whole = lines[:-1] if len(text) > 64 * MOST_FEATURES * 4 else lines
    if not whole:
        raise LimitError(f"The first line is too long for a table of {MOST_FEATURES:,} features.")
    filled = [
        line.rstrip(" ")[:100_000] for line in whole[:300] if line.strip() and line[0] not in "#%`"
    ]
    filled = [line for line in filled if re.search(r"\d", line)] or filled
    start = len(filled) // 3
    return filled[start : start + max(3, min(30, 8000 // max(map(len, filled), default=1)))]


def _sniff(sample: list[str]) -> tuple[str, str]:
    # A separator stands in most lines, and leaves the numbers whole. The sniffer picks among those.
    shares = {
        mark: _share_in_numbers(sample, mark)
        for mark in "\t;|,"
        if 2 * sum(mark in line for line in sample) >= len(sample) > 0
    }
    best = max(shares.values(), default=0)
    if not shares or _share_in_numbers(sample, None) > best + 0.2:
        return " ", '"'
    marks = [mark for mark, share in shares.items() if share >= best - 0.02]
    body = "\n".join(line.strip(" ") for line in sample if any(mark in line for mark in marks))
    if len(marks) == 1 and "'" not in body:  # nothing to pick, and the sniffer is slow to load
        return marks[0], '"'
    from clevercsv import Detector

    dialect = Detector().detect(body, delimiters=marks)
    delimiter = dialect.delimiter if dialect and dialect.delimiter else marks[0]
    return delimiter, "'" if dialect and dialect.quotechar == "'" else '"'


def _share_in_numbers(sample: list[str], mark: str | None) -> float:
    """Of all digits, the share that lie in number cells when lines are split at this mark."""
    rows = (
        line.split() if mark is None else next(csv.reader([line], delimiter=mark))
        for line in sample
    )
    digits = [
        (sum(map(str.isdigit, cell)), is_number(cell.strip("\"'")))
        for row in rows
        for cell in row[:50]
    ]
    return sum(count for count, whole in digits if whole) / (sum(count for count, _ in digits) or 1)


def _aligned_splitter(sample: list[str]) -> Callable[[str], str]:
    """Turn the gaps between columns into tabs. Names may hold single spaces if gaps are wider."""
    loose, wide = re.compile(r'("[^"]*")|\s+'), re.compile(r'("[^"]*")|\s{2,}|\t')

    def splitter(gap: re.Pattern[str]) -> Callable[[str], str]:
        return lambda line: gap.sub(lambda found: found[1] or "\t", line.strip()) + "\n"

    def widths(gap: re.Pattern[str]) -> Counter[int]:
        return Counter(splitter(gap)(line).count("\t") for line in sample)

    last_cells = (splitter(wide)(line).split("\t")[-1] for line in sample)
    wordy = any(re.search(r"[^\W\d] [^\W\d]", cell) for cell in last_cells)
    if wordy and len(widths(wide)) == 1 and 0 not in widths(wide):
        return splitter(wide)
    width = max(widths(loose), key=widths(loose).__getitem__, default=0) + 1

    def split(line: str) -> str:
        cells = line.split()
        if '"' in line:
            return splitter(loose)(line)
        if len(cells) != width and splitter(wide)(line).count("\t") == width - 1:
            return splitter(wide)(line)  # a header such as "sepal length  sepal width"
        return "\t".join(cells) + "\n"

    return split


def _pieces(
    text: str, progress: Progress, start: int = 0, stop: int | None = None
) -> Iterator[str]:
    """Whole lines, a piece at a time, so that the text is never held twice."""
    stop = len(text) if stop is None else stop
    while start < stop:
        progress(start / len(text))
        end = text.find("\n", start + _PIECE, stop) + 1 or stop
        yield text[start:end]
        start = end


def _lines(pieces: Iterable[str]) -> Iterator[str]:
    return chain.from_iterable(map(io.StringIO, pieces))


def _split_chunks(pieces: Iterable[str], delimiter: str, first: int) -> Iterator[Chunk]:
    for piece in pieces:
        body = piece.removesuffix("\n")
        size, stride = body.count("\n") + 1, body.partition("\n")[0].count(delimiter) + 2
        lines, first = range(first, first + size), first + size
        # Each line end becomes a cell. If all rows are as wide, those cells form a column.
        cells = body.replace("\n", f"{delimiter}\n{delimiter}").split(delimiter)
        if len(cells) == size * stride - 1 and cells[stride - 1 :: stride].count("\n") == size - 1:
            yield Chunk(lines, None, [cells[column::stride] for column in range(stride - 1)])
        else:
            yield Chunk(lines, [line.split(delimiter) for line in body.split("\n")])


def _chunks(lines: Iterable[str], delimiter: str, quote: str, first: int = 1) -> Iterator[Chunk]:
    reader = csv.reader(lines, delimiter=delimiter, quotechar=quote, skipinitialspace=True)
    size = 32
    while True:
        start = reader.line_num + first
        rows: list[Row] = []
        try:
            rows.extend(islice(reader, size))
        except csv.Error as error:
            raise _unclosed(start + len(rows)) from error
        if not rows:
            return
        numbers: range | list[int] = range(start, start + len(rows))
        if reader.line_num + first != start + len(rows):  # some cell has a line break in it
            spans = ["".join(row).count("\n") + 1 for row in rows]
            numbers = list(accumulate(spans[:-1], initial=start))
            for row, number in zip(rows, numbers, strict=True):
                if any(_swallows_rows(cell, delimiter, len(row)) for cell in row):
                    raise _unclosed(number)
        yield Chunk(numbers, rows)
        size = max(CHUNK_CELLS // max(*map(len, rows[:32]), 1), 32)


def _swallows_rows(cell: str, delimiter: str, width: int) -> bool:
    rest = cell.partition("\n")[2]
    return rest.count(delimiter) >= max(width - 1, 1) and any(map(str.isdigit, rest))


def _unclosed(line: int) -> FileError:
    return FileError(f"A cell at line {line} runs on and on: a quotation mark is not closed.")


def _arff_source(text: str, progress: Progress) -> Source:
    marker = re.search(r"^[ \t]*@data.*\n?", text, re.IGNORECASE | re.MULTILINE)
    if marker is None:
        raise FileError("This ARFF file has no @data line.")
    preamble = text[: marker.end()].split("\n")
    declared = [found for line in preamble if (found := _ATTRIBUTE.match(line.strip()))]
    names = [found[1].strip("'\"") for found in declared]
    nominal = [name for name, found in zip(names, declared, strict=True) if found[2][:1] == "{"]
    if text[marker.end() : marker.end() + 1000].lstrip().startswith("{"):
        raise FileError("This ARFF file is sparse. Save it from Weka as a plain ARFF or CSV file.")
    body = _ARFF_COMMENT.sub(lambda found: found[1] or "", text[marker.end() :])
    lines, quote = _lines(_pieces(body, progress)), '"' if '"' in body else "'"
    label = names[-1] if names[-1:] == nominal[-1:] and names else None
    return Source(_chunks(lines, ",", quote, len(preamble)), 0, False, names, label, set(nominal))
