"""The command line from start to exit, beside the same job in pandas and scikit-learn."""

import os
import subprocess
import sys
from pathlib import Path

from benchmarks.tables import write_table
from benchmarks.timing import heading, median_ms, ratio, row

SCRIPT = """
import sys, pandas
from sklearn.linear_model import LogisticRegression
table = pandas.read_csv(sys.argv[1])
X, y = table.iloc[:, :-1], table.iloc[:, -1]
print(LogisticRegression(C=float("inf")).fit(X, y).score(X, y))
"""


def report(options):
    folder = Path(os.environ["SEPARATRIX_HOME"])
    heading(
        "The command line (ms)",
        "Rows",
        "`fit`, logistic",
        "pandas and scikit-learn",
        "Ratio",
        "`export` to PNG",
    )
    for size in (200, 100_000, 1_000_000):
        table = write_table(folder / "table.csv", size)
        fit, script, export = (
            median_ms(
                lambda _, words=words: subprocess.run(
                    [sys.executable, *words], check=True, capture_output=True
                ),
                3,
                10,
            )
            for words in (
                ["main.py", "fit", table, "--classifier", "logistic"],
                ["-c", SCRIPT, table],
                ["main.py", "export", table, "--classifier", "logistic", "-o", folder / "out.png"],
            )
        )
        row(size, fit, script, ratio(script, fit), export)
