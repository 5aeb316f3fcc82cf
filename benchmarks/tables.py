"""Reading a CSV file beside pandas, each in a fresh process."""

import json
import os
import sys
import time
from pathlib import Path

import numpy as np

from benchmarks.timing import gaussians, heading, in_child, peak_mib, ratio, row


def write_table(path, size, features=2):
    X, y = gaussians(size, features)
    header = ",".join([*(f"f{column}" for column in range(features)), "class"])
    names = np.array(["setosa", "virginica"])[y]
    lines = (
        ",".join(map(str, [*point, name]))
        for point, name in zip(X.round(6).tolist(), names, strict=True)
    )
    path.write_text(header + "\n" + "\n".join(lines))
    return path


def report(options):
    heading(
        "Reading a CSV file",
        "Rows × features",
        "Separatrix (ms)",
        "pandas (ms)",
        "Ratio",
        "Separatrix (MiB added)",
        "pandas (MiB added)",
    )
    for size, features in (
        (250_000, 2),
        (500_000, 2),
        (1_000_000, 2),
        (2_000_000, 2),
        (100_000, 30),
    ):
        path = write_table(Path(os.environ["SEPARATRIX_HOME"], "table.csv"), size, features)
        ours, theirs = (
            in_child(sys.executable, "-m", __name__, who, path) for who in ("ours", "pandas")
        )
        row(
            f"{size:,} × {features}",
            ours["ms"],
            theirs["ms"],
            ratio(theirs["ms"], ours["ms"]),
            ours["mib"],
            theirs["mib"],
        )


def _reader(who):
    if who == "pandas":
        from pandas import read_csv

        return read_csv
    from separatrix.files.tables.selection import Selection, select
    from separatrix.files.tables.table import read_table

    return lambda path: select(read_table(path), Selection())


if __name__ == "__main__":
    read, table = _reader(sys.argv[1]), Path(sys.argv[2])
    read(write_table(table.with_stem("warm-up"), 50))
    memory, start = peak_mib(), time.perf_counter()
    read(table)
    print(json.dumps({"ms": 1000 * (time.perf_counter() - start), "mib": peak_mib() - memory}))
